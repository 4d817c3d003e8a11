import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import type { Arguments } from '#shared/catalogue';
import type { ProviderKind } from '#shared/catalogue/providers';
import { calendarWeek } from '../../../../tests/support/calendar';
import { exportedBars } from '../../../../tests/support/files';
import { MODEL_ENV, startModelServer } from '../../../../tests/support/model-server';
import { startRig } from '../../../../tests/support/rig';
import type { ToolRequest } from './tools';

const START = '2025-03-03T00:00:00Z';
/** In the middle of a bar of every timeframe. 225 M15 bars have closed. */
const AS_OF = '2025-03-05T08:20:00Z';
const KNOWN = Array.from({ length: 225 }, (_, bar) => 1.1 + bar / 10_000);

const asks = (...requests: Partial<ToolRequest>[]) => ({
  json: {
    report: null,
    requests: requests.map((request) => ({ timeframe: null, count: null, indicator: null, params: null, ...request })),
  },
});
const REPORT = { json: { requests: [], report: '## Summary\nIt rises.' } };

async function startResearch(kind: ProviderKind = 'compatible') {
  const model = await startModelServer();
  onTestFinished(model.close);
  const rig = await startRig({ env: MODEL_ENV });
  const { agent, trader } = rig;
  const importBars = (later: number[]) => {
    const path = rig.folder.write('bars.csv', exportedBars([...KNOWN, ...later], { start: START, minutes: 15 }));
    return trader('import_history', { path, symbol: 'EURUSD' });
  };
  await importBars(Array(100).fill(1.2));
  await trader('start_replay', { from: '2025-03-06T06:00:00Z', paused: true });
  await trader('save_provider', model.provider(kind));
  const { id: workspace_id } = (await agent('create_research_workspace', { symbol: 'eurusd' })).workspace;

  async function run(more: Partial<Arguments<'start_research_run'>> = {}) {
    const { run_id, job_id } = await agent('start_research_run', { workspace_id, as_of: AS_OF, ...more });
    await agent('get_job', { job_id, wait_seconds: 30 });
    return agent('get_research_run', { run_id });
  }
  return { ...rig, model, workspace_id, importBars, run };
}

describe('a research run', () => {
  it.each(['openai', 'anthropic'] as const)(
    'shows %s what it asks for, and saves the report with its candles',
    async (kind) => {
      const { agent, model, run, restart } = await startResearch(kind);
      const { skill } = await agent('create_skill', {
        name: 'Wyckoff',
        description: 'Phases',
        body: 'Look for springs.',
      });
      const sma = { tool: 'indicator', timeframe: 'M15', indicator: 'sma', count: 1 } as const;
      model.next(asks({ ...sma, params: [{ name: 'period', value: 3 }] }, { ...sma, indicator: 'bolinger' }), REPORT);

      const found = await run({ question: 'Is it trending?', skill_ids: [skill.id], with_images: true });
      expect(found.run).toMatchObject({
        state: 'done',
        feed: 'replay',
        report: REPORT.json.report,
        skills: ['Wyckoff'],
        cost_usd: 0.012,
      });
      expect(found.notes.join()).toContain(`No price or event after ${AS_OF}`);
      for (const shown of [
        'Is it trending?',
        'Look for springs.',
        '2025-03-05T08:00:00Z,1.1223\n',
        'Did you mean bollinger',
        'iVBOR',
      ]) {
        expect(model.requests[1]?.text).toContain(shown);
      }

      const folder = found.run.folder ?? '';
      expect(readdirSync(folder)).toHaveLength(9);
      expect(readFileSync(join(folder, 'report.md'), 'utf8')).toMatch(/replay feed.*It rises/s);
      expect(readFileSync(join(folder, 'M15.csv'), 'utf8').trim().split('\n')).toHaveLength(1 + KNOWN.length);
      await restart();
      expect((await agent('list_research_runs', {})).runs).toMatchObject([{ id: found.run.id, state: 'done' }]);
    },
  );

  it('sends the same bytes whatever happened after as_of', async () => {
    const { trader, model, run, importBars } = await startResearch();
    const everything = asks(
      { tool: 'calendar' },
      { tool: 'range_by_hour' },
      ...(['D1', 'H4', 'H1', 'M15'] as const).map((timeframe) => ({
        tool: 'indicator' as const,
        timeframe,
        indicator: 'obv',
      })),
    );
    async function promptsWith(later: number[]): Promise<string> {
      await trader('stop_replay', {});
      await importBars(later);
      await trader('start_replay', { from: '2025-03-06T06:00:00Z', paused: true });
      const events = [
        { date: '2025-03-04T13:30:00Z', actual: 'known' },
        { date: '2025-03-05T08:30:00Z', actual: `${later[0]}` },
      ];
      await trader('import_calendar', { content: calendarWeek(AS_OF, events) });
      model.next(everything, REPORT);
      await run({ with_images: true });
      return model.requests
        .splice(0)
        .map(({ text }) => text)
        .join();
    }

    const first = await promptsWith(Array(100).fill(1.3));
    expect(first).toContain('CPI m/m,,,known');
    const price = fc.integer({ min: 9000, max: 14_000 }).map((pips) => pips / 10_000);
    await fc.assert(
      fc.asyncProperty(
        fc.array(price, { minLength: 100, maxLength: 100 }),
        async (later) => (await promptsWith(later)) === first,
      ),
      { seed: 1, numRuns: 3, endOnFailure: true },
    );
  });

  it('makes a model that never stops asking write its report', async () => {
    const { model, run } = await startResearch();
    model.always(({ text }) =>
      text.includes('No more requests')
        ? { json: { report: 'Done.' } }
        : asks({ tool: 'candles', timeframe: 'H1', count: 1e9 }),
    );
    const found = await run();
    expect(found.run).toMatchObject({ report: 'Done.', steps: expect.arrayContaining(['H1 candles, last 150']) });
    expect(model.requests).toHaveLength(7);
  });

  it('keeps its report when the folder cannot be written, and says why when it fails', async () => {
    const { model, run, folder } = await startResearch();
    folder.write('research', 'A file in the way');
    model.next({ text: `\`\`\`json\n${JSON.stringify(REPORT.json)}\n\`\`\`` });
    const kept = await run();
    expect(kept.run).toMatchObject({ report: REPORT.json.report, folder: null });
    expect(kept.notes.at(-1)).toMatch(/folder could not be saved/);
    expect((await run()).run).toMatchObject({ state: 'failed', report: null, error: expect.stringContaining('400') });
    await expect(run({ as_of: '2025-04-01' })).rejects.toThrow(/later than the market’s time/);
  });

  it('holds its workspace until it is cancelled', async () => {
    const { agent, trader, model, workspace_id } = await startResearch();
    model.always(() => new Promise(() => {}));
    const { job_id } = await agent('start_research_run', { workspace_id });
    await expect(agent('start_research_run', { workspace_id })).rejects.toThrow(/still running/);
    await expect(trader('delete_research_workspace', { workspace_id })).rejects.toThrow(/still running/);
    expect((await agent('create_research_workspace', { symbol: 'EURUSD' })).workspace).toMatchObject({
      id: workspace_id,
      runs: 1,
    });

    await agent('cancel_job', { job_id });
    expect((await agent('get_job', { job_id, wait_seconds: 30 })).job.state).toBe('cancelled');
    await trader('delete_research_workspace', { workspace_id });
    expect((await agent('list_research_workspaces', {})).workspaces).toEqual([]);
  });

  it('is refused at once with no provider', async () => {
    const { agent } = await startRig();
    const { workspace } = await agent('create_research_workspace', { symbol: 'EURUSD' });
    await expect(agent('start_research_run', { workspace_id: workspace.id })).rejects.toThrow(/No AI provider/);
  });
});
