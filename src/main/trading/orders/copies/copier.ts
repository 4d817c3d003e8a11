import type { Follower } from '#shared/catalogue/mandates';
import type { DenialCode } from '#shared/denials';
import { messageOf } from '#shared/errors';
import { NOT_COPIED } from '#shared/trading';
import type { Venue, Venues } from '../../../markets/accounts/venues';
import type { Intent, Plan, Planner } from '../path/planner';
import { isEntry, type Leg } from '../requests/leg';
import { copiesOf, type Records } from './lineage';
import { changeFor, entryFor } from './wishes';

/** A copy's exit that these hold up stays a leg, and is judged again at sending. Left out, its leader's would be done. */
const IN_THE_WAY: DenialCode[] = ['unsettled_order', 'broker_offline'];

interface Needs extends Records {
  venues: Venues;
  followersOf(sessionId: string): Follower[];
  /** The accounts whose trades a venue's must not oppose. */
  boundTo(venue: Venue): Venue[];
}

type Copy = Pick<Plan, 'legs' | 'notes'>;

/** A copy's legs, or the note that says why it has none. */
async function attempt(venue: Venue, mayRaiseRisk: boolean, plan: () => Promise<Plan>): Promise<Copy> {
  const skip = (why: string) => ({ legs: [], notes: [`${NOT_COPIED} ${venue.account.name}: ${why}`] });
  try {
    const { legs, reasons } = await plan();
    const staysOpen = !mayRaiseRisk && legs.length > 0 && reasons.every(({ code }) => IN_THE_WAY.includes(code));
    if (reasons.length > 0 && !staysOpen) return skip(reasons.map(({ message }) => message).join(' '));
    return !mayRaiseRisk && legs.some((leg) => leg.raisesRisk)
      ? skip('it would widen the stop there.')
      : { legs, notes: [] };
  } catch (error) {
    return skip(messageOf(error));
  }
}

/** A copy that filled only after its follower's entry was planned must end before that entry too. */
function waitingFor(lateExits: readonly Leg[], leg: Leg): Leg {
  const late = lateExits.flatMap(({ accountId, tradeId }) => (accountId === leg.accountId && tradeId) || []);
  return isEntry(leg) && late.length > 0 ? { ...leg, after: [...new Set([...(leg.after ?? []), ...late])] } : leg;
}

/**
 * A planner whose plans include the followers. Each copy is planned as an order of its own, on its own account;
 * one that cannot go becomes a note on the card and holds up no other.
 */
export function withCopies(planner: Planner, needs: Needs): Planner {
  const { venues, trades, followersOf } = needs;

  const copiesOn = ({ key }: Venue, tradeIds: readonly string[] = []): string[] =>
    tradeIds
      .flatMap((id) => copiesOf(trades.get(id), needs))
      .flatMap(({ copy }) => (copy.ledger === key ? copy.id : []));

  /** It ends first the copies of what its leader ends, and merges only with the copies of what its leader merges with. */
  async function planEntry(
    follower: Follower,
    theirs: Venue,
    led: Venue,
    leading: Plan,
    followerIds: string[],
  ): Promise<Plan> {
    const sides = new Set(
      leading.legs.flatMap(({ instruction }) => (instruction.kind === 'open' ? instruction.side : [])),
    );
    const sharers = [led.account.id, ...followerIds];
    if (sides.size > 1 && needs.boundTo(theirs).some(({ account }) => sharers.includes(account.id)))
      throw new Error('the plan has both sides, so two accounts could fill opposite ways, which the limits forbid.');
    const { after, nets } = leading.legs[0] ?? {};
    const wish = { ...(await entryFor(follower, theirs, led, leading)), replaces: copiesOn(theirs, after) };
    const owned = copiesOn(theirs, nets?.tradeIds);
    const plan = await planner.entry(theirs, wish, null, ({ id }) => owned.includes(id)).plan();
    const [first] = plan.legs;
    const mergesAlone = !nets && plan.reasons.some(({ code }) => code === 'would_net');
    if (mergesAlone || (first && (!isEntry(first) || first.nets?.position?.side !== nets?.position?.side)))
      throw new Error('the order merges with a net position on one account, and would not on the other.');
    return {
      ...plan,
      legs: plan.legs.map((leg, index) => (isEntry(leg) && index > 0 ? { ...leg, copyOf: index } : leg)),
    };
  }

  function followEntry({ venue, sessionId }: Intent, leading: Plan): Promise<Copy>[] {
    if (sessionId === null || venue.mode === 'virtual' || !leading.legs.some(isEntry)) return [];
    // The session may have been moved to one of its followers.
    const others = followersOf(sessionId).filter(({ account_id }) => account_id !== venue.account.id);
    return others.map((follower) => {
      const theirs = venues.get(follower.account_id);
      return attempt(theirs, true, () =>
        planEntry(
          follower,
          theirs,
          venue,
          leading,
          others.map(({ account_id }) => account_id),
        ),
      );
    });
  }

  /** A trade's copies follow its last leg: the close, where a remainder is cancelled before it. */
  const copiesToChange = (legs: readonly Leg[]) =>
    legs.flatMap((leg, index) => {
      if (leg.tradeId === null || legs[index + 1]?.tradeId === leg.tradeId) return [];
      const leader = trades.get(leg.tradeId);
      return copiesOf(leader, needs).map((copied) => ({ copied, leader, leg }));
    });

  /** A copy that was on its way may fill while the others are planned, so it looks again until none is new. */
  async function followChanges(legs: readonly Leg[], coveredIds: readonly (string | null)[]): Promise<Copy[]> {
    const due = copiesToChange(legs).filter(({ copied }) => !coveredIds.includes(copied.copy.id));
    if (due.length === 0) return [];
    const planned = await Promise.all(
      due.map(({ copied, leader, leg }) => {
        const theirs = venues.get(copied.copy.accountId);
        return attempt(theirs, leg.raisesRisk, async () =>
          planner.change(await changeFor(theirs, copied, leader, leg), { ofSession: false, forCopy: true }).plan(),
        );
      }),
    );
    return [...planned, ...(await followChanges(legs, [...coveredIds, ...due.map(({ copied }) => copied.copy.id)]))];
  }

  /** A follower whose entry cannot go still ends what its leader ends. */
  const followed = (intent: Intent): Intent => ({
    ...intent,
    async plan() {
      const leading = await intent.plan();
      if (leading.reasons.length > 0) return leading;
      const entries = await Promise.all(followEntry(intent, leading));
      const ended = entries.flatMap(({ legs }) => legs.map(({ tradeId }) => tradeId));
      const changes = await followChanges(leading.legs, ended);
      const all = [leading, ...entries, ...changes];
      const lateExits = changes.flatMap(({ legs }) => legs);
      const legs = all.flatMap((plan) => plan.legs.map((leg) => waitingFor(lateExits, leg)));
      return { ...leading, legs, notes: all.flatMap(({ notes }) => notes) };
    },
  });

  return {
    entry: (...given) => followed(planner.entry(...given)),
    change: (wish, options) =>
      options.alone ? planner.change(wish, options) : followed(planner.change(wish, options)),
  };
}
