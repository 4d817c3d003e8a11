import { CURRENCIES } from '#shared/news-currencies';
import { isRecord, only } from '#shared/records';
import { GUARD_MAGIC, MAGIC } from './protocol';

/** A broker can look an account up by any of these. */
const TICKETS = ['ticket', 'identifier', 'order', 'deal', 'position', 'position_id', 'position_by', 'position_by_id'];
const FIRST_TICKET = 1001;
const OTHER_MAGIC = 1;
const OUR_WORDS = ['method', 'kind', 'side', 'type'];
const MARKET_NAMES = ['name', 'symbol', 'currency', 'currency_base', 'currency_profit', 'currency_margin'];
const SHORTEST_INNER_WORD = 3;
/** These two records are about the trader and the PC, so only what is listed is kept of them. */
const KEPT: Record<string, string[]> = {
  terminal: ['connected', 'trade_allowed', 'tradeapi_disabled', 'build', 'maxbars'],
  account: [
    ...['currency', 'currency_digits', 'trade_mode', 'margin_mode', 'leverage', 'fifo_close'],
    ...['trade_allowed', 'trade_expert', 'balance', 'credit', 'profit', 'equity', 'margin', 'margin_free'],
  ],
};

type Leaf = (key: string, value: unknown) => unknown;

/** A copy in which each plain value is what `leaf` makes of it. One that it makes undefined is left out. */
function mapLeaves(value: unknown, leaf: Leaf, key = ''): unknown {
  if (Array.isArray(value)) return value.map((item) => mapLeaves(item, leaf, key));
  if (!isRecord(value)) return leaf(key, value);
  const fields = Object.entries(only(value, ...(KEPT[key] ?? Object.keys(value))));
  const mapped = fields.map(([name, field]) => [name, mapLeaves(field, leaf, name)]);
  return Object.fromEntries(mapped.filter(([, field]) => field !== undefined));
}

/** Brokers put their own name into symbols, as in EURUSD.acme. A currency's code names nobody. */
function maskFor(identity: string[]): (text: string) => string {
  const words = identity.flatMap((text) => text.match(/[\p{L}\p{N}]+/gu) ?? []);
  const patterns = words
    .filter((word) => !CURRENCIES.has(word.toUpperCase()))
    .sort((a, b) => b.length - a.length)
    .map((word) => (word.length < SHORTEST_INNER_WORD ? `(?<![\\p{L}\\p{N}])${word}(?![\\p{L}\\p{N}])` : word));
  const pattern = new RegExp(patterns.join('|'), 'giu');
  return (text) => text.replace(pattern, (word) => 'x'.repeat(word.length));
}

/**
 * Takes out all that says whose account it is. Text is dropped unless it is known to be harmless, so a field that a
 * later terminal adds cannot slip through. Tickets keep their order, and equal comments stay equal.
 */
export function anonymise<T>(answers: T, identity: string[]): T {
  const tickets = new Set<number>();
  mapLeaves(answers, (key, value) => TICKETS.includes(key) && Number(value) > 0 && tickets.add(Number(value)));
  const renumbered = new Map([...tickets].sort((a, b) => a - b).map((ticket, place) => [ticket, FIRST_TICKET + place]));
  const mask = maskFor(identity);
  const notes = new Map<string, string>();

  function commentFor(text: string): string {
    const [first] = /^[\w-]+/.exec(text) ?? [];
    if (first && !notes.has(first)) notes.set(first, `note${notes.size + 1}`);
    const [, level] = /\[(sl|tp|so)\b/.exec(text) ?? [];
    return `${notes.get(first ?? '') ?? ''}${level ? `[${level}]` : ''}`;
  }

  return mapLeaves(answers, (key, value) => {
    if (TICKETS.includes(key)) {
      const ticket = renumbered.get(Number(value)) ?? 0;
      return typeof value === 'string' ? String(ticket) : ticket;
    }
    if (key === 'login' || key.endsWith('_id')) return undefined;
    // Some traders use their login as an Expert Advisor's magic number.
    if (key === 'magic') return [0, MAGIC, GUARD_MAGIC].includes(Number(value)) ? value : OTHER_MAGIC;
    if (typeof value !== 'string' || OUR_WORDS.includes(key)) return value;
    if (MARKET_NAMES.includes(key)) return mask(value);
    if (key === 'comment') return commentFor(value);
    return key === 'description' ? '' : undefined;
  }) as T;
}
