import { formatTime } from './times';

const INSTANT = /\b\d{4}-\d\d-\d\dT\d\d:\d\d(:[\d.]+)?(Z|[+-]\d\d:\d\d)/g;
const ADVICE_TO_AGENTS = / (Call [a-z]+_[^.]*|A later retry can help|Retrying it unchanged will not help)\.(?= |$)/g;

/** The app words its notes and errors once, for agents too. The trader gets local times, and no tool to call. */
export const forTrader = (text: string): string =>
  text
    .replace(INSTANT, (time) => (Number.isNaN(Date.parse(time)) ? time : formatTime(time)))
    .replace(ADVICE_TO_AGENTS, '');

/** `stop_loss`, `stopLoss` and `stop.loss` all read "Stop loss". */
export const inWords = (name: string): string =>
  name
    .replace(/[._]/g, ' ')
    .replace(/(?<=[a-z])[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)
    .replace(/^./, (first) => first.toUpperCase());

/** Stored data as a person would read it, with each entry of a list on its own line. It leaves out what is empty. */
export function describe(value: unknown, nested = false): string {
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (Array.isArray(value)) return value.map((entry) => describe(entry, true)).join(nested ? '; ' : '\n');
  if (typeof value !== 'object' || value === null) return String(value ?? '');
  return Object.entries(value)
    .map(([field, inner]) => [inWords(field).toLowerCase(), describe(inner, true)])
    .flatMap(([field, text]) => (text ? `${field}: ${text}` : []))
    .join(', ');
}
