import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { test as base, expect, onTestFinished } from 'vitest';
import { catalogue } from '#shared/catalogue';
import { listenOnPipe } from '../../../src/main/app/api/pipe-server';
import { MODEL_ENV, startModelServer } from '../../support/model-server';
import { type Call, COMMAND, connectAgent, environmentFor } from '../../support/processes';
import { startRig } from '../../support/rig';
import { importBars, randomWalk } from '../../support/strategies';

const MAX_RESULT_BYTES = 60_000;

/** The imported history: M15 bars of EURUSD from `WALK_START`. */
export const WALK = randomWalk(2400);

/**
 * The SDK's client, through the built stdio server and the pipe, on the real app. The app runs in this process, so
 * that its clock and prices stand still and `web_fetch` can be let through to a site on loopback.
 */
async function connect(ending: AsyncDisposableStack) {
  const model = ending.adopt(await startModelServer(), (server) => server.close());
  const mcpServer = { command: process.execPath, args: [COMMAND, 'mcp'], env: {} };
  const rig = await startRig({ env: MODEL_ENV, mcpServer, mayFetch: (address) => address === '127.0.0.1' }, (close) =>
    ending.defer(close),
  );
  const { databasePath, trader } = rig;
  mcpServer.env = environmentFor(databasePath);
  const { dispatch, clients } = rig.app();
  ending.defer((await listenOnPipe({ databasePath, dispatch, clients, show: () => expect.unreachable() })).close);
  await trader('update_settings', { authoring: true });
  await trader('save_provider', model.provider());
  await importBars(rig, WALK, 15);

  const agent = await connectAgent(databasePath, { capabilities: { elicitation: { form: {} } } });
  ending.defer(agent.close);
  const questions: string[] = [];
  agent.client.setRequestHandler(ElicitRequestSchema, ({ params }) => {
    questions.push(params.message);
    return { action: 'accept', content: { confirm: true } };
  });

  const called = new Set<string>();
  const call: Call = async (name, input) => {
    const result = await agent.call(name, input);
    catalogue[name].output.parse(result);
    expect(Buffer.byteLength(JSON.stringify(result)), name).toBeLessThan(MAX_RESULT_BYTES);
    called.add(name);
    return result;
  };

  return {
    rig,
    model,
    trader,
    call,
    called,
    client: agent.client,
    listed: agent.tools.map(({ name }) => name),
    /** What the client's user was asked to confirm, and did. */
    questions,

    /** Until the test ends. It spares a test that reads far back the making of months of simulated prices. */
    async replayHistory() {
      await trader('start_replay', { from: '2025-03-13T00:00:00Z', paused: true });
      onTestFinished(async () => void (await trader('stop_replay', {})));
    },

    /** Waits for a job that must succeed. */
    async finish({ job_id }: { job_id: string | null }) {
      const { job } = await call('get_job', { job_id: job_id ?? '', wait_seconds: 60 });
      expect(job).toMatchObject({ state: 'done', error: null });
      return job;
    },
  };
}

export const test = base.extend<{ app: Awaited<ReturnType<typeof connect>> }>({
  app: [
    // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's needs from this pattern.
    async ({}, use) => {
      await using ending = new AsyncDisposableStack();
      await use(await connect(ending));
    },
    { scope: 'file' },
  ],
});

export const having = (fields: object) => expect.objectContaining(fields);
