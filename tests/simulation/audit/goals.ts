import type { Account } from '../accounts';
import { isHeld, type Ticket } from '../broker/book';
import type { Auditor, Scene } from '../scene';

/** How long something may be left with no alert, counted over ticks that the app lived through. */
const SILENCE = { ms: 30_000, ticks: 3 };
/** How long the manual gives an account that has gone offline. */
const RECONNECTING_MS = 20_000;

/** Something that the app must pursue on one account until the broker shows it met. */
export interface Goal {
  name: string;
  account: Account;
  /** The titles of the message that it is met, and of the alert that it is not. */
  metTitle: string;
  alertTitle: string;
  /** All that it may end. */
  concerns(): Ticket[];
  /** What it must end, and has not. */
  left(): Ticket[];
}

/** A goal is met in the end, the trader is alerted meanwhile, and its message is true. */
export function goalAudit({ records, now, fail, note }: Scene, goal: Goal): Auditor {
  const { name, account, left } = goal;
  const where = `${name} on ${account.name}`;
  let alerted = false;
  let unmet: { since: number; ticks: number } | null = null;
  let offlineSince: number | null = null;

  /** On a netting account a second close could open the opposite side, so an unanswered one is waited for. */
  const waitsForTrader = ({ id }: Ticket) =>
    account.netting &&
    records.legsOfTicket(account.id, id).some(({ kind, status }) => kind === 'close' && status === 'unknown');

  function checkReport(body: string): void {
    const [closed = 0, cancelled = 0] = [/(\d+) positions? closed/, /(\d+) pending orders? cancelled/].map((count) =>
      Number(count.exec(body)?.[1] ?? 0),
    );
    const ended = goal.concerns();
    const isTrue =
      left().length === 0 &&
      closed <= ended.filter(({ entered, open }) => entered > 0 && open === 0).length &&
      cancelled <= ended.filter((ticket) => ticket.cancelled > 0).length;
    if (!isTrue) fail(`${where} is reported, but the broker disagrees: ${body}`);
    note(alerted ? `${name} met after an alert` : `${name} met at once`);
    alerted = false;
  }

  return {
    posted({ title, body, severity }) {
      if (title === goal.metTitle) checkReport(body);
      const isOutOfReach = title.startsWith(account.name) && body.toLowerCase().startsWith(`${name} has not finished`);
      if ((title === goal.alertTitle || isOutOfReach) && severity === 'critical') alerted = true;
    },

    ticking: () => () => {
      unmet = left().length > 0 ? { since: unmet?.since ?? now(), ticks: (unmet?.ticks ?? 0) + 1 } : null;
      offlineSince = account.isOffline() ? (offlineSince ?? now()) : null;
      const mayReconnect = offlineSince !== null && now() - offlineSince < RECONNECTING_MS;
      // A real adapter gives up on a call within seconds, and this one can hold it for minutes.
      const isExcused = alerted || mayReconnect || account.isHoldingUp();
      if (unmet && !isExcused && unmet.ticks >= SILENCE.ticks && now() - unmet.since >= SILENCE.ms)
        fail(`${where} is not met, and there is no alert`);
    },

    owed: (traderHasAnswered) =>
      left()
        .filter((ticket) => !(alerted && (account.isOffline() || (!traderHasAnswered && waitsForTrader(ticket)))))
        .map(({ id }) => `${where} has left ticket ${id}`),
  };
}

export function flattenGoal({ consent }: Scene, account: Account): Goal {
  const listedBy = (flattens: typeof consent.flattens) =>
    flattens.flatMap(({ listed, closesPositions }) =>
      listed.filter((item) => item.account === account).map(({ ticket }) => ({ ticket, closesPositions })),
    );
  return {
    name: 'Flatten',
    account,
    metTitle: `Flatten is done on ${account.name}`,
    alertTitle: `Flatten is not finished on ${account.name}`,
    concerns: () => [...new Set(listedBy(consent.flattens).map(({ ticket }) => ticket))],
    left: () =>
      listedBy(consent.flattens.filter(({ standing }) => standing === 'asked'))
        .filter(({ ticket, closesPositions }) => (closesPositions ? isHeld(ticket) : ticket.resting > 0))
        .map(({ ticket }) => ticket),
  };
}
