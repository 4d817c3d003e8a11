import { type Actor, SYSTEM } from '#shared/actor';
import { type IdeaStatus, type TradeIdeaContent, tradeIdeaContent } from '#shared/catalogue/trade-ideas';
import { AppError } from '#shared/errors';
import { fromIso, SECOND_MS } from '#shared/units';
import type { Uses } from '../platform/events/foundation';
import { repeat } from '../platform/runtime/clock';
import type { Library } from './library';

const EXPIRY_CHECK_MS = 15 * SECOND_MS;

/** The moves that events cause. An edit may set any status. */
const NEXT_STATUSES: Record<IdeaStatus, IdeaStatus[]> = {
  active: ['executed', 'closed', 'invalidated', 'expired'],
  executed: ['closed', 'invalidated'],
  closed: [],
  invalidated: [],
  expired: [],
};

function checkLevels({ side, stop_loss, entry_price, take_profit }: TradeIdeaContent): void {
  if (side === null) return;
  const levels = [stop_loss, entry_price, take_profit].filter((level) => level !== null);
  const rising = side === 'buy' ? levels : levels.toReversed();
  if (rising.every((level, index) => level > (rising[index - 1] ?? 0))) return;
  const [stop, target] = side === 'buy' ? ['below', 'above'] : ['above', 'below'];
  throw new AppError(
    'invalid_input',
    `For a ${side}, the stop loss must be ${stop} the entry price, and the take profit ${target} both.`,
  );
}

const dueAt = ({ status, expires_at }: TradeIdeaContent): number =>
  status === 'active' && expires_at !== null ? fromIso(expires_at) : Number.POSITIVE_INFINITY;

export type TradeIdeas = ReturnType<typeof createTradeIdeas>;

export function createTradeIdeas({
  library,
  changes,
  clock,
  log,
}: Uses<'changes' | 'clock' | 'log'> & { library: Library }) {
  const ideas = library.collection('trade_idea', tradeIdeaContent, {
    prefix: 'idea',
    listedBy: 'list_trade_ideas',
    summary: ({ symbol, side, status }) => [symbol, side, status].filter(Boolean).join(' · '),
    check: checkLevels,
  });

  /** Unknown (0) after any change to an idea. */
  let nextDue = 0;
  changes.on('trade_idea.', () => {
    nextDue = 0;
  });

  function expireDue(): void {
    const now = clock.now();
    if (now < nextDue) return;
    for (const { id } of ideas.list().filter((idea) => dueAt(idea) <= now)) {
      ideas.update(SYSTEM, id, { status: 'expired', status_note: '' });
    }
    nextDue = ideas.list().reduce((soonest, idea) => Math.min(soonest, dueAt(idea)), Number.POSITIVE_INFINITY);
  }

  /** A timer alone would let a session read a dead idea just after the PC wakes. */
  const afterExpiring =
    <Args extends unknown[], Result>(read: (...args: Args) => Result) =>
    (...args: Args): Result => {
      expireDue();
      return read(...args);
    };

  const find = afterExpiring(ideas.find);
  expireDue();

  return {
    ...ideas,
    find,
    get: afterExpiring(ideas.get),
    list: afterExpiring(ideas.list),

    /** Moves an idea forward. One that is past that status, or in the trash, stays as it is, and the answer is false. */
    setStatus(actor: Actor, id: string, status: IdeaStatus, note = ''): boolean {
      const idea = find(id);
      if (!idea || !NEXT_STATUSES[idea.status].includes(status)) return false;
      ideas.update(actor, id, { status, status_note: note.slice(0, 1000) });
      return true;
    },

    close: repeat(clock, EXPIRY_CHECK_MS, async () => {
      try {
        expireDue();
      } catch (err) {
        log.error({ err }, 'Trade ideas could not be expired');
      }
    }),
  };
}
