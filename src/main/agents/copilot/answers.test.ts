import { text as readText } from 'node:stream/consumers';
import { describe, expect, it, onTestFinished } from 'vitest';
import { startCopilot } from '../../../../tests/support/copilot';
import { startSite } from '../../../../tests/support/site';

const CHART = { tool: 'render_chart', input: { symbol: 'EURUSD', timeframe: 'H1' } };
const HALT = { tool: 'halt_trading', input: { reason: 'Enough.' } };
const notice = (words: string) => ['notice', expect.stringContaining(words)];

async function start() {
  const copilot = await startCopilot();
  /** What follows the trader's message. */
  async function ask(...replies: Parameters<typeof copilot.model.next>) {
    copilot.model.next(...replies);
    await copilot.say('Hello');
    const entries = await copilot.finished();
    const shown = entries.slice(entries.findLastIndex(({ kind }) => kind === 'trader') + 1);
    return shown.map(({ kind, text, tool }) => [kind, tool?.name ?? text]);
  }
  return { ...copilot, ask };
}

describe('the Copilot', () => {
  it('shows no thinking, and says when an answer is empty or not whole', async () => {
    const { ask, model } = await start();
    expect(await ask({ say: '<think>Is it up? </think>\n\nIt is up.' })).toEqual([['copilot', 'It is up.']]);
    expect(await ask({ say: 'Is it up? </think> It is.', finish: 'eos' })).toEqual([['copilot', 'It is.']]);
    expect(await ask({ say: '' })).toEqual([notice('empty answer')]);
    expect(await ask({ say: '<think>Hm.</think>' })).toEqual([notice('empty answer')]);
    expect(await ask({ say: 'Put your stop at 1.1', finish: 'length' })).toEqual([
      ['copilot', 'Put your stop at 1.1'],
      notice('cut off at the model’s length limit'),
    ]);
    expect(await ask({ say: 'Up.', finish: null })).toEqual([['copilot', 'Up.'], notice('may be incomplete')]);
    expect(await ask({ ...HALT, finish: 'length' })).toEqual([notice('cut off')]);
    expect(await ask({ ...CHART, finish: null })).toEqual([
      ['tool', 'render_chart'],
      ['copilot', 'Finished.'],
    ]);
    // Some APIs refuse a conversation that holds an empty answer, or a call without its result.
    expect(model.requests[7]?.messages.filter(({ role }) => role === 'assistant')).toHaveLength(4);
  });

  it('runs no call that was made on a cut prompt', async () => {
    const { ask } = await start();
    const cut = { promptTokens: 4096 };
    expect(await ask({ ...HALT, ...cut }, { say: '', ...cut })).toEqual([notice('could not read the whole prompt')]);
  });

  it('shows the model the chart that it rendered, for that turn, or goes on without', async () => {
    const { ask, model, read } = await start();
    const pictured = () => model.requests.map((request) => JSON.stringify(request).includes('data:image/png'));
    await ask(CHART);
    const [png] = (await read()).entries[1]?.tool?.images ?? [];
    expect(model.requests[1]?.messages.at(-1)).toMatchObject({
      role: 'user',
      content: [{ type: 'text' }, { image_url: { url: `data:image/png;base64,${png}` } }],
    });
    expect(await ask(CHART, { status: 500, message: 'image input is not supported' }, CHART)).toEqual([
      ['tool', 'render_chart'],
      notice('answers without seeing it'),
      ['tool', 'render_chart'],
      ['copilot', 'Finished.'],
    ]);
    expect(pictured()).toEqual([false, true, false, true, false, false]);
  });

  it('offers a compatible server no bounds, and estimates the tokens that it does not count', async () => {
    const { ask, model, trader } = await start();
    const uncounted = { promptTokens: null };
    await ask({ tool: 'load_tools', input: { families: ['Playbooks'] }, ...uncounted }, { say: 'Done.', ...uncounted });
    const tools = JSON.stringify(model.requests[1]?.tools);
    expect(tools).toMatch(/maxLength \d{4}/);
    expect(tools).not.toMatch(/"(maxLength|minimum|maximum)":/);
    const [health] = (await trader('get_provider_health', {})).health;
    expect(health?.estimated).toBe(true);
    expect(health?.input_tokens).toBeGreaterThan(tools.length / 6);
  });

  it('marks Claude’s conversation for the cache, keeps its start the same, and says when the fallback answers', async () => {
    const { ask, trader, clock } = await start();
    const bodies: { system: unknown; messages: { content: unknown }[] }[] = [];
    const site = await startSite(async (request, response) => {
      bodies.push(JSON.parse(await readText(request)));
      response.writeHead(529).end();
    });
    onTestFinished(site.close);
    const fallback_provider_id = (await trader('list_providers', {})).providers[0]?.id as string;
    const claude = { kind: 'anthropic', name: 'Claude', model: 'm', base_url: site.origin, api_key: 'key' } as const;
    const provider_id = (await trader('save_provider', claude)).provider.id;
    await trader('set_feature_provider', { feature: 'copilot', provider_id, fallback_provider_id });
    expect(await ask()).toEqual([notice('Scripted answers instead'), ['copilot', 'Finished.']]);
    clock.sleep(60_000);
    await ask();
    const cached = { cache_control: { type: 'ephemeral' } };
    expect(bodies[0]?.system).toMatchObject([cached]);
    expect(bodies[1]?.system).toEqual(bodies[0]?.system);
    expect(bodies[1]?.messages.at(-1)?.content).toMatchObject([
      { text: expect.stringContaining('10:01:00Z'), ...cached },
    ]);
  });
});
