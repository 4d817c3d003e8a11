import { onTestFinished, vi } from 'vitest';
import type { Arguments } from '#shared/catalogue';
import { hold } from './decisions';
import { exportedBars, SCRIPT_START, type ScriptedBar } from './files';
import { MODEL_ENV, startModelServer } from './model-server';
import { startRig } from './rig';

interface Options {
  bars?: ScriptedBar[];
  session?: Partial<Arguments<'create_session'>>;
  rig?: Parameters<typeof startRig>[0];
}

/** An agent's autonomous session, not yet started, on a paused replay of M5 bars at 10:05. Its model holds. */
export async function startAutopilot({ bars = Array(12).fill(1.1), session = {}, rig: overrides }: Options = {}) {
  const model = await startModelServer();
  onTestFinished(model.close);
  model.always({ json: hold() });
  const surroundings = { env: MODEL_ENV, ...overrides };
  const rig = await startRig(surroundings);
  const { agent, trader } = rig;
  const path = rig.folder.write('bars.csv', exportedBars([1.1, ...bars]));
  await trader('import_history', { path, symbol: 'EURUSD' });
  await trader('start_replay', { from: SCRIPT_START, paused: true });
  const { provider } = await trader('save_provider', model.provider());
  const session_id = (await agent('create_session', { name: 'Auto', symbol: 'EURUSD', ...session })).session.id;

  /** Oldest first. */
  const cycles = async () => (await agent('list_cycles', { session_id, limit: 200 })).cycles.reverse();
  const until = <T>(holds: () => Promise<T> | T) => vi.waitUntil(holds, { timeout: 20_000, interval: 5 });

  return {
    ...rig,
    /** Read again at each restart. */
    surroundings,
    model,
    provider,
    session_id,
    cycles,
    until,
    session: async () => (await agent('get_session', { session_id })).session,
    step: (count = 1) => trader('step_replay', { bars: count }),

    /** Starts the session, and gives the cycle that this causes once it has ended. */
    async start() {
      const before = (await cycles()).length;
      await agent('start_session', { session_id });
      return until(async () => {
        const cycle = (await cycles())[before];
        const placing = cycle?.outcomes.some(
          ({ status, reasons }) =>
            status === 'approved' || status === 'sending' || /not reached/.test(reasons[0] ?? ''),
        );
        return cycle?.status !== 'thinking' && !placing && cycle;
      });
    },
  };
}
