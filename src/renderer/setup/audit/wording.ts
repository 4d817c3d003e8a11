import type { Actor } from '#shared/actor';
import type { AuditRow } from '#shared/catalogue/journal';
import { formatMoney } from '#shared/money';
import { volumeText } from '#shared/volumes';
import { fieldsIn, forTrader, inWords } from '../../kit/format/wording';

const SURFACES: Record<string, string> = { mcp: 'MCP', http: 'HTTP', remote: 'the tunnel', telegram: 'Telegram' };

export function surfaceOf({ kind, name, surface }: Actor): string {
  if (kind === 'system') return '';
  return `${kind === 'agent' ? `${name} ` : ''}via ${SURFACES[surface] ?? surface}`;
}

/** An agent's request is `approved` at once where it is virtual or a mandate covers it, and no agent ever approves one. */
export const actionOf = ({ action, actor }: AuditRow): string =>
  action === 'request.approved' && actor.kind !== 'person' ? 'Request needed no card' : inWords(action);

/** A trade's record holds these as the ledger does, in minor units of its `currency`. */
const BOOKED_MONEY = ['risk', 'profit', 'commission', 'swap'];
const HEADLINES = ['summary', 'name', 'message', 'reason'];

/** An imported account's binding is its statement's balance, in minor units. Early records name no currency for it. */
function withBalance({ binding, currency, ...others }: Record<string, unknown>) {
  if (!(binding instanceof Object && 'balance' in binding)) return { ...others, binding, currency };
  const isKnown = binding.balance !== null && currency;
  return { ...others, balance: isKnown ? formatMoney(Number(binding.balance), String(currency)) : null };
}

export const fieldsOf = ({ action, detail }: AuditRow) =>
  fieldsIn(withBalance(detail ?? {})).map(({ field, label, value }) => {
    const isMoney = action.startsWith('trade.') && BOOKED_MONEY.includes(field);
    return { field, label, value: isMoney ? formatMoney(Number(value), String(detail?.currency)) : forTrader(value) };
  });

export function gistOf(record: AuditRow): string {
  const details = fieldsOf(record).filter(({ field }) => !BOOKED_MONEY.includes(field));
  const { side, volume, symbol, unit } = record.detail ?? {};
  if (side && volume && symbol)
    return `${inWords(String(side))} ${volumeText(Number(volume), unit === 'contracts' ? unit : 'lots')} of ${symbol}`;
  const headline = details.find(({ field }) => HEADLINES.includes(field));
  return headline?.value ?? details.map(({ label, value }) => `${label}: ${value}`).join(' · ');
}
