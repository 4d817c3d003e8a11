import type { Output } from '#shared/catalogue';

export type Series = Output<'list_history'>['history'][number];
