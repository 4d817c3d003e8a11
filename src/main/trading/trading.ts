import type { NewsSource } from '../../engine/risk/blackout';
import type { Settings } from '../../shared/catalogue/settings';
import { AppError } from '../../shared/errors';
import type { Accounts } from '../accounts/accounts';
import type { SenderOf, Venue, Venues } from '../accounts/venues';
import type { DiskRoom } from '../db/disk-room';
import type { Foundation } from '../events/foundation';
import type { Inbox } from '../messages/inbox';
import type { KillSwitch } from '../risk/halt';
import type { LimitStore } from '../risk/limits';
import type { Rulebook } from '../risk/rulebook';
import type { Sessions } from '../sessions/sessions';
import { createCaretaker } from './care/caretaker';
import { withCopies } from './copies/copier';
import { createFollowers } from './copies/followers';
import { offerToCloseOrphans } from './copies/orphans';
import { cardHandlers } from './handlers/cards';
import { decisionHandlers } from './handlers/decisions';
import { executionHandlers } from './handlers/execution';
import { flattenHandlers } from './handlers/flatten';
import { tradeHandlers } from './handlers/trades';
import { createDealStore } from './ledger/deal-store';
import { createLanes } from './ledger/lanes';
import { createLedger } from './ledger/ledger';
import { createReconciler } from './ledger/reconcile';
import { createSnapshots } from './ledger/snapshot';
import { createTradeReader } from './ledger/trade-reader';
import { ACTIVE, createTradeStore } from './ledger/trade-store';
import { createAssessor } from './path/assess';
import { createAuthorities } from './path/authority';
import { createEntryChecks } from './path/check-entry';
import { createDispatcher } from './path/dispatcher';
import { createChangeDrafter } from './path/draft-change';
import { createEntryDrafter } from './path/draft-entry';
import { createGate } from './path/gate';
import { createIntake } from './path/intake';
import { createPlanner } from './path/planner';
import { createSettlement } from './path/settlement';
import type { Signer } from './path/signer';
import { createWaiting } from './path/waiting';
import { createInboxRows } from './requests/inbox-rows';
import { createRequestStore } from './requests/store';

interface Needs extends Foundation {
  accounts: Accounts;
  venues: Venues;
  senderOf: SenderOf;
  sessions: Sessions;
  limits: LimitStore;
  rulebook: Rulebook;
  calendar: NewsSource;
  killSwitch: KillSwitch;
  inbox: Inbox;
  signer: Signer;
  diskRoom: DiskRoom;
  settings(): Settings;
}

export type Trading = ReturnType<typeof createTrading>;

/** Assembles the ledger and the order path. `senderOf` goes to the dispatcher and nowhere else. */
export function createTrading({ senderOf, ...needs }: Needs) {
  const { db, changes, log, venues } = needs;
  const requests = createRequestStore({ ...needs, onStatus: createInboxRows(needs.inbox, needs.accounts) });
  const records = {
    ...needs,
    requests,
    trades: createTradeStore(needs),
    deals: createDealStore(db),
    lanes: createLanes(),
  };
  const { trades, deals, lanes } = records;

  const settlement = createSettlement(records);
  const ledger = createLedger({ ...records, reconcile: createReconciler(records), settle: settlement.fromEvidence });
  const reader = createTradeReader({ ...records, ledger });
  const snapshots = createSnapshots({ ...records, ledger });

  async function follow(venue: Venue): Promise<void> {
    await ledger.look(venue).catch((err: unknown) => {
      const offline = err instanceof AppError && err.code === 'unavailable';
      if (!offline) log.error({ err, ledger: venue.key }, 'The ledger could not follow its broker');
    });
  }

  const entries = createEntryChecks({ ...records, snapshots });
  const checks = {
    ...records,
    ledger,
    entries,
    assess: createAssessor(entries, requests, needs.diskRoom),
    authorities: createAuthorities(needs.signer),
  };
  const dispatcher = createDispatcher({ ...checks, senderOf, lookAgain: follow });
  const followers = createFollowers(needs);
  const onOneAccount = createPlanner({
    ...checks,
    draftEntry: createEntryDrafter(needs.limits),
    draftChange: createChangeDrafter(trades),
  });
  const planner = withCopies(onOneAccount, { ...records, followersOf: followers.followersOf });
  const submit = createIntake({ ...checks, dispatch: dispatcher.dispatch });
  const gate = createGate({ ...checks, dispatch: dispatcher.dispatch });
  const waiting = createWaiting({ ...checks, gate });
  const path = { ...checks, reader, settlement, planner, submit, gate, waiting };

  const lookAfter = createCaretaker(path);
  offerToCloseOrphans(path);

  async function followAccount(accountId: string): Promise<void> {
    await Promise.all(reader.busyVenues(accountId).map((venue) => follow(venue).then(() => lookAfter(venue))));
    changes.signal({ type: 'tick' });
  }
  const stopFollowing = venues.onTick(followAccount);

  return {
    requests,
    trades,
    deals,
    reader,
    planner,
    submit,
    waiting,
    handlers: {
      ...executionHandlers(path),
      ...decisionHandlers(path),
      ...cardHandlers(path),
      ...flattenHandlers(path),
      ...followers.handlers,
      ...tradeHandlers(path),
    },

    snapshots,

    /** Books what happened at the brokers while the app was off. */
    catchUp: () => Promise.all(venues.all().map(({ account }) => followAccount(account.id))),

    /** Whether an account or a session has anything open or undecided. */
    hasOpenBusiness: ({ accountId, sessionId }: { accountId?: string; sessionId?: string }): boolean =>
      trades.page({ account_id: accountId, session_id: sessionId, limit: 1 }, ACTIVE).length > 0 ||
      requests
        .inStatus()
        .some(
          (request) =>
            (sessionId === undefined || request.sessionId === sessionId) &&
            (accountId === undefined || request.legs.some(({ leg }) => leg.accountId === accountId)),
        ),

    /** Lets what is being sent finish, so that quitting does not turn it into an unknown. */
    async close(): Promise<void> {
      stopFollowing();
      gate.close();
      await dispatcher.idle();
      waiting.close();
      await lanes.idle();
    },
  };
}
