import type { NewsSource } from '#engine/risk/blackout';
import type { Settings } from '#shared/catalogue/settings';
import { hasCode } from '#shared/errors';
import type { Accounts } from '../../markets/accounts/accounts';
import type { SenderOf, Venue, Venues } from '../../markets/accounts/venues';
import type { DiskRoom } from '../../platform/db/disk-room';
import type { Foundation } from '../../platform/events/foundation';
import type { Inbox } from '../../platform/inbox/inbox';
import type { KillSwitch } from '../risk/halt';
import type { LimitStore } from '../risk/limits';
import type { Rulebook } from '../risk/rulebook';
import type { Sessions } from '../sessions/sessions';
import { withCopies } from './copies/copier';
import { createFollowers } from './copies/followers';
import { createStrayWatch } from './copies/strays';
import { createFlattens } from './goals/flatten';
import { createSteps } from './goals/goal';
import { createPursuit } from './goals/pursuit';
import { cardHandlers } from './handlers/cards';
import { decisionHandlers } from './handlers/decisions';
import { executionHandlers } from './handlers/execution';
import { flattenHandlers } from './handlers/flatten';
import { ticketHandlers } from './handlers/tickets';
import { tradeHandlers } from './handlers/trades';
import { createAllocation } from './ledger/allocation';
import { createBacklog } from './ledger/backlog';
import { createDealStore } from './ledger/deal-store';
import { createLanes } from './ledger/lanes';
import { createLedger } from './ledger/ledger';
import { doubleFillOf } from './ledger/news';
import { createReconciler } from './ledger/reconcile';
import { createSnapshots } from './ledger/snapshot';
import { createTradeReader } from './ledger/trade-reader';
import { ACTIVE, createTradeStore } from './ledger/trade-store';
import { createAssessor } from './path/assess';
import { createAuthorities } from './path/authority';
import { createEntryChecks } from './path/check-entry';
import { createDispatcher } from './path/dispatcher';
import { createDrafts } from './path/draft';
import { createEdits } from './path/edits';
import { createGate } from './path/gate';
import { createIntake } from './path/intake';
import { createOutcomes } from './path/outcome';
import { createPace } from './path/pace';
import { createPlanner } from './path/planner';
import { createSettlement } from './path/settlement';
import type { Signer } from './path/signer';
import type { Standing } from './path/standing';
import { createTestimony } from './path/testimony';
import { createWaiting } from './path/waiting';
import { createCaretaker } from './plans/caretaker';
import { createPlanViews } from './plans/plan-view';
import { createSignedPlans } from './plans/signed';
import { createTemplates } from './plans/templates';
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
  standing: Standing;
  diskRoom: DiskRoom;
  settings(): Settings;
}

export type Trading = ReturnType<typeof createTrading>;

/** Assembles the ledger and the order path. `senderOf` goes to the dispatcher and nowhere else. */
export function createTrading({ senderOf, ...needs }: Needs) {
  const { db, changes, log, venues } = needs;
  const requests = createRequestStore({ ...needs, onStatus: createInboxRows(needs.inbox, needs.accounts) });
  const trades = createTradeStore({
    ...needs,
    onDoubleFill: (filled, accountId) => needs.inbox.post(doubleFillOf(filled, needs.accounts.get(accountId).name)),
  });
  const records = {
    ...needs,
    requests,
    outcomes: createOutcomes({ ...needs, requests }),
    trades,
    allocation: createAllocation({ trades, requests }),
    templates: createTemplates(needs),
    deals: createDealStore(db),
    lanes: createLanes(),
  };
  const { deals, lanes, templates } = records;

  const settlement = createSettlement(records);
  const reconciler = createReconciler(records);
  const backlog = createBacklog({ ...records, reconciler });
  const ledger = createLedger({ ...records, reconciler, backlog, settle: settlement.fromEvidence });
  const reader = createTradeReader({ ...records, ledger });
  const snapshots = createSnapshots({ ...records, ledger });

  /** For work that a tick starts, which must not reject. A broker out of reach is no error of ours. */
  function quietly<T>(work: Promise<T>, venue: Venue, failure: string): Promise<T | null> {
    return work.catch((err: unknown) => {
      if (!hasCode(err, 'unavailable')) log.error({ err, ledger: venue.key }, failure);
      return null;
    });
  }
  const follow = (venue: Venue) => quietly(ledger.look(venue), venue, 'The ledger could not follow its broker');

  const entries = createEntryChecks({ ...records, snapshots });
  const checks = {
    ...records,
    ledger,
    entries,
    assess: createAssessor(entries, requests, trades, needs.diskRoom),
    authorities: createAuthorities(needs.signer),
  };
  const dispatcher = createDispatcher({ ...checks, senderOf, lookAgain: follow });
  const followers = createFollowers(needs);
  const plans = createSignedPlans(checks);
  const onOneAccount = createPlanner({ ...checks, reader, drafts: createDrafts({ ...records, plans }) });
  const planner = withCopies(onOneAccount, {
    ...records,
    followersOf: followers.followersOf,
    boundTo: entries.boundTo,
  });
  const submit = createIntake({ ...checks, dispatch: dispatcher.dispatch });
  const gate = createGate({ ...checks, dispatch: dispatcher.dispatch });
  const waiting = createWaiting({ ...checks, gate });
  const pace = createPace(records);
  const orders = { ...checks, pace, reader, planner, submit, gate, waiting, stepFor: createSteps(checks) };
  const pursuit = createPursuit(orders);
  const flattens = createFlattens({ ...needs, pursuit });
  const path = { ...orders, flattens, edits: createEdits(orders), testify: createTestimony({ ...checks, settlement }) };

  const lookAfter = createCaretaker({ ...path, plans });
  const watchCopies = createStrayWatch(path);
  /** One round of a venue's upkeep runs at a time, so that no duty is taken up twice. */
  const rounds = createLanes();

  async function keepUp(venue: Venue): Promise<void> {
    const sight = await follow(venue);
    await quietly(flattens.pursue(venue), venue, 'Flatten could not go on');
    await lookAfter(venue, sight);
    await quietly(Promise.resolve(venue).then(pace.tell), venue, 'The count of requests could not be told');
    await quietly(watchCopies(venue), venue, 'The copies could not be checked');
  }

  async function followAccount(accountId: string): Promise<void> {
    await Promise.all(reader.busyVenues(accountId).map((venue) => rounds.run(venue.key, 'look', () => keepUp(venue))));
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
    withdraw: gate.withdraw,
    pursuit,
    plans,
    handlers: {
      ...executionHandlers(path),
      ...decisionHandlers(path),
      ...ticketHandlers(path),
      ...cardHandlers(path),
      ...flattenHandlers(path),
      ...followers.handlers,
      ...templates.handlers,
      ...tradeHandlers({ ...path, planViewOf: createPlanViews({ ...path, plans }) }),
    },

    snapshots,
    look: ledger.look,
    planOf: plans.of,
    exitTemplates: templates.list,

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
      await pursuit.stop();
      await rounds.idle();
      await dispatcher.idle();
      waiting.close();
      await lanes.idle();
    },
  };
}
