import type { Handlers } from '../../../shared/catalogue';
import type { Venue, Venues } from '../../accounts/venues';
import type { KillSwitch } from '../../risk/halt';
import type { TradeReader } from '../ledger/trade-reader';
import type { Submit } from '../path/intake';
import type { Planner } from '../path/planner';
import type { Waiting } from '../path/waiting';
import { requestRow } from '../requests/views';

interface Needs {
  venues: Venues;
  killSwitch: KillSwitch;
  reader: TradeReader;
  planner: Planner;
  submit: Submit;
  waiting: Waiting;
}

export const flattenHandlers = ({
  venues,
  killSwitch,
  reader,
  planner,
  submit,
  waiting,
}: Needs): Handlers<'halt_and_flatten'> => ({
  async halt_and_flatten({ close_positions }, { actor }) {
    killSwitch.engage(actor, close_positions ? 'Halted and flattened.' : 'Halted, with pending orders cancelled.');

    // Orders first, so that none fills after the positions are closed.
    async function flatten({ account, mode }: Venue) {
      const outcomes = [];
      for (const action of close_positions ? (['cancel_all', 'close_all'] as const) : (['cancel_all'] as const)) {
        const intent = planner.change({ action, account_id: account.id, mode }, { ofSession: false, alone: true });
        const { id } = await submit({
          actor,
          intent,
          reasoning: '',
          grant: () => ({ kind: 'decision', by: actor, riskShown: null }),
        });
        outcomes.push(await waiting.outcome(id, 0));
      }
      return outcomes.filter(({ reasons }) => reasons[0]?.code !== 'nothing_to_do');
    }

    const everywhere = venues.all().flatMap(({ account }) => reader.busyVenues(account.id));
    return { requests: (await Promise.all(everywhere.map(flatten))).flat().map(requestRow) };
  },
});
