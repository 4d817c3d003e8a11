import type { Actor } from '#shared/actor';
import type { AuditRow } from '#shared/catalogue/journal';
import { formatMoney } from '#shared/money';
import { formatLots } from '#shared/units';
import { exactTime } from '../../kit/format/times';
import { describe, forTrader, inWords } from '../../kit/format/wording';

const SURFACES: Record<string, string> = { mcp: 'MCP', http: 'HTTP', telegram: 'Telegram' };

export function surfaceOf({ kind, name, surface }: Actor): string {
  if (kind === 'system') return '';
  return `${kind === 'agent' ? `${name} ` : ''}via ${SURFACES[surface] ?? surface}`;
}

/** A trade's record holds these as the ledger does, in minor units of its `currency`. */
const BOOKED_MONEY = ['risk', 'profit', 'commission', 'swap'];
const ID_FIELD = /(^id|_ids?|Ids?|^replacedBy)$/;
const HEADLINES = ['summary', 'name', 'message', 'reason'];

function textOf({ action, detail }: AuditRow, field: string, value: unknown): string {
  if (typeof value === 'number' && /(At|_at)$/.test(field)) return exactTime(value);
  if (typeof value === 'number' && action.startsWith('trade.') && BOOKED_MONEY.includes(field))
    return formatMoney(value, String(detail?.currency));
  return forTrader(describe(value));
}

const detailsOf = (record: AuditRow) =>
  Object.entries(record.detail ?? {})
    .map(([field, value]) => ({ field, label: inWords(field), value: textOf(record, field, value) }))
    .filter(({ value }) => value !== '');

/** All that was recorded, with the ids by which a search finds related records. */
export const fieldsOf = (record: AuditRow) => [...detailsOf(record), { label: 'Subject', value: record.subject_id }];

/** What the record is about, with no ids. */
export function gistOf(record: AuditRow): string {
  const details = detailsOf(record).filter(({ field }) => !ID_FIELD.test(field) && !BOOKED_MONEY.includes(field));
  const { side, volume, symbol } = record.detail ?? {};
  if (side && volume && symbol) return `${inWords(String(side))} ${formatLots(Number(volume))} lots of ${symbol}`;
  const headline = details.find(({ field }) => HEADLINES.includes(field));
  return headline?.value ?? details.map(({ label, value }) => `${label}: ${value}`).join(' · ');
}
