import type { Output } from '#shared/catalogue';

export type Series = Output<'list_history'>['history'][number];

const DATE = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeZone: 'UTC' });
const DATE_AND_TIME = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short', timeZone: 'UTC' });

/** History is shown in UTC, so that it can be compared with the file and with what agents are told. */
export const utcDate = (iso: string): string => DATE.format(new Date(iso));
export const utcTime = (iso: string): string => DATE_AND_TIME.format(new Date(iso));

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
