import type { LegStatus, RequestStatus } from '#shared/request-states';
import { NOT_COPIED } from '#shared/trading';
import { volumeText } from '#shared/volumes';
import type { Accounts } from '../../../markets/accounts/accounts';
import type { Inbox, NewMessage } from '../../../platform/inbox/inbox';
import { fellShort } from '../path/outcome';
import { previewLines, previewOfRequest } from './preview';
import type { LegRecord, TradeRequest } from './tables';
import { describeLeg } from './wording';

const RESOLUTIONS: Partial<Record<RequestStatus, string>> = {
  approved: 'Approved',
  rejected: 'Rejected',
  expired: 'Expired',
  withdrawn: 'Withdrawn',
  done: 'It was carried out',
  failed: 'It was not carried out in full',
};
const LEG_OUTCOMES: Partial<Record<LegStatus, string>> = { done: 'done', failed: 'not done', not_sent: 'not sent' };
const MOST_LEGS_LISTED = 25;

const reasonsOf = ({ reasons }: Pick<LegRecord, 'reasons'>) => reasons.map(({ message }) => message).join(' ');

function fillOf({ leg: { instruction, digits, unit }, fillPrice, filledVolume }: LegRecord): string {
  const inPart = 'volume' in instruction && filledVolume !== null && filledVolume < instruction.volume;
  const price = fillPrice ? ` at ${fillPrice.toFixed(digits)}` : '';
  if (inPart) return `, ${volumeText(filledVolume, unit)} filled${price}`;
  // The order's own price has been named just before.
  return price && instruction.kind === 'open' && instruction.type !== 'market' ? `, filled${price}` : price;
}

const waitsForItsPrice = ({ leg: { instruction }, fillPrice }: LegRecord) =>
  instruction.kind === 'open' && instruction.type !== 'market' && !fillPrice;

/** Keeps the inbox in step with a live request. It runs in the request's own transaction. */
export function createInboxRows(inbox: Inbox, accounts: Accounts) {
  const accountOf = ({ leg }: LegRecord) => accounts.get(leg.accountId).name;

  function question(request: TradeRequest): NewMessage {
    const unknown = request.legs.filter(({ status }) => status === 'unknown');
    const names = [...new Set(unknown.map(accountOf))];
    const elsewhere = request.legs
      .filter((leg) => leg.status === 'done' && !names.includes(accountOf(leg)))
      .map(accountOf);
    const carriedOut = elsewhere.length > 0 ? ` It was carried out on ${[...new Set(elsewhere)].join(' and ')}.` : '';
    return {
      category: 'trade',
      // A goal or an exit rule raises one alert of its own, however many of its steps go unanswered.
      severity: speaksForItself(request) ? 'warning' : 'critical',
      title: `Outcome unknown: ${request.summary}`,
      body:
        `${reasonsOf(request)}${carriedOut} This order will not be sent again, and until it is settled no new entries go to ` +
        `${names.join(' or ')}. The app keeps looking; if it finds nothing, check your terminal and answer here.`,
      action: { kind: 'settle_request', id: request.id },
    };
  }

  /** With several legs, each has a line of its own, with its own account, price and outcome. */
  function outcome(request: TradeRequest): NewMessage {
    const { status, summary, legs, notes } = request;
    const [only] = legs.length === 1 ? legs : [];
    const skipped = notes.filter((note) => note.startsWith(NOT_COPIED));
    const inFull = status === 'done' && !legs.some(fellShort);
    const inPart = legs.some((leg) => leg.status === 'done' || leg.filledVolume !== null);
    const verdict = inPart ? 'Partly done' : status === 'denied' ? 'Not sent' : 'Failed';
    const success = legs.some(waitsForItsPrice) ? 'Placed' : 'Done';
    const lineOf = (record: LegRecord) =>
      `${accountOf(record)}: ${describeLeg(record.leg)}: ${LEG_OUTCOMES[record.status]}${fillOf(record)}. ${reasonsOf(record)}`;
    const worstFirst = legs.toSorted((a, b) => Number(a.status === 'done') - Number(b.status === 'done'));
    // Nobody asked for a protection just then, so it says why it was sent. The words are the app's own.
    const cause = request.authority?.kind === 'protection' ? request.reasoning : reasonsOf(request);
    const lines = only ? [`${accountOf(only)}. ${cause}`] : worstFirst.slice(0, MOST_LEGS_LISTED).map(lineOf);
    if (legs.length > MOST_LEGS_LISTED) lines.push(`And ${legs.length - MOST_LEGS_LISTED} more.`);
    return {
      category: 'trade',
      severity: inFull && skipped.length === 0 ? 'info' : 'warning',
      title: inFull ? `${success}: ${summary}${only ? fillOf(only) : ''}` : `${verdict}: ${summary}`,
      body: [...lines, ...skipped].map((line) => line.trim()).join('\n'),
    };
  }

  /** Goals and exit rules report for themselves, and a trailing stop would fill the inbox. */
  const speaksForItself = ({ legs, authority, action, status }: TradeRequest) =>
    legs.some(({ leg }) => leg.pursued) ||
    (authority?.kind === 'protection' && (action === 'modify' || status !== 'done'));

  return (request: TradeRequest, previous: RequestStatus | null): void => {
    if (request.mode === 'virtual') return;
    const { id, status } = request;
    const resolution = RESOLUTIONS[status] ?? status;
    if (previous === 'awaiting_approval') {
      const seen = request.decidedBy?.kind === 'person' || request.reasons[0]?.code === 'replaced';
      inbox.resolve({ kind: 'decide_request', id }, resolution, { seen });
    }
    if (previous === 'unknown') inbox.resolve({ kind: 'settle_request', id }, resolution, { seen: false });

    if (status === 'awaiting_approval') {
      const lines = previewLines(previewOfRequest(request, accounts), (iso) => iso);
      inbox.post({
        category: 'approval',
        title: request.summary,
        body: [...lines, `Proposed by ${request.requestedBy.name}.`].join('\n'),
        quoted: request.reasoning,
        action: { kind: 'decide_request', id },
      });
    } else if (status === 'unknown') inbox.post(question(request));
    else if (['done', 'failed', 'denied'].includes(status) && previous !== null && !speaksForItself(request))
      inbox.post(outcome(request));
  };
}
