import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { catalogue } from '#shared/catalogue';
import { toolsOf } from '#shared/catalogue/tools';
import { toolReference } from '../../scripts/reference';
import { tempFolder } from '../support/files';
import {
  type Agent,
  COMMAND,
  connectAgent,
  environmentFor,
  ROOT,
  type Served,
  serve,
  smallEntry,
} from '../support/processes';

const folder = tempFolder();
const database = folder.file('app.db');
let app: Served;
let agent: Agent;

beforeAll(async () => {
  app = await serve(database);
  await app.call('update_settings', { toasts: false });
  agent = await connectAgent(database);
});
afterAll(async () => {
  await agent.close();
  await app.stop();
  folder.remove();
});

async function withProfile(profile: string) {
  const other = await connectAgent(database, { profile });
  onTestFinished(other.close);
  return other;
}

const bytes = (value: unknown) => Buffer.byteLength(JSON.stringify(value));
const promptBytes = ({ tools }: Agent) =>
  bytes(tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema })));
const cards = async () => (await app.call('list_cards', {})).cards;

describe('every tool', () => {
  it('has a flat, strict schema that clients accept', () => {
    for (const { name, inputSchema, outputSchema, annotations } of agent.tools) {
      expect(name).toMatch(/^[a-z_]{1,64}$/);
      expect(inputSchema, name).toMatchObject({ type: 'object', additionalProperties: false });
      expect(JSON.stringify([inputSchema, outputSchema]), name).not.toMatch(/"\$(ref|schema)"/);
      expect(Object.keys(inputSchema.properties ?? {}).join(''), name).toMatch(/^[a-z_0-9]*$/);
      expect(annotations?.readOnlyHint && annotations.destructiveHint, name).toBe(false);
    }
  });

  it('fits the size budgets', async () => {
    const core = await withProfile('core');
    expect(core.tools.length).toBeLessThanOrEqual(40);
    expect(promptBytes(core)).toBeLessThanOrEqual(32_000);
    expect(promptBytes(agent)).toBeLessThanOrEqual(130_000);
    expect(bytes(agent.tools.map(({ outputSchema }) => outputSchema))).toBeLessThanOrEqual(100_000);
  });

  it('of the core profile sends an agent to no tool outside it', () => {
    const core = toolsOf('core');
    const outside = Object.keys(catalogue).filter((name) => !core.some((tool) => tool.name === name));
    for (const { name, description, inputSchema } of core) {
      const words = JSON.stringify([description, inputSchema]).split(/\W+/);
      expect(
        words.filter((word) => outside.includes(word)),
        name,
      ).toEqual([]);
    }
  });

  it('is in the reference page as it is now', () => {
    expect(readFileSync(`${ROOT}docs/tools.md`, 'utf8')).toBe(toolReference());
  });
});

describe('the stdio server', () => {
  it('neither lists nor relays an operation of the trader’s', async () => {
    for (const [name, { access }] of Object.entries(catalogue)) {
      if (access !== 'person') continue;
      expect(agent.tools.map((tool) => tool.name)).not.toContain(name);
      await expect(agent.call(name as 'lift_halt', {})).rejects.toThrow(/^forbidden/);
    }
  });

  it('only reads in the read profile', async () => {
    const reader = await withProfile('read');
    expect(reader.tools.filter(({ annotations }) => !annotations?.readOnlyHint)).toEqual([]);
    await expect(reader.call('halt_trading', { reason: 'No.' })).rejects.toThrow(/not in the read profile/);
    expect((await reader.call('get_briefing', {})).clients).toContainEqual(
      expect.objectContaining({ name: 'Claude', profile: 'read' }),
    );
  });

  it('gives the whole result as text and as structured content', async () => {
    const { content, structuredContent } = await agent.client.callTool({
      name: 'get_quote',
      arguments: { symbol: 'eurusd' },
    });
    expect(structuredContent).toMatchObject({ symbol: 'EURUSD', account_id: 'practice', feed: 'simulated' });
    expect(content).toEqual([{ type: 'text', text: JSON.stringify(structuredContent) }]);
  });

  it('keeps the largest candle result under 60 KB, and refuses an oversized call', async () => {
    const result = await agent.call('get_candles', { symbol: 'BTCUSD', timeframe: 'D1', count: 5000 });
    expect(bytes(result)).toBeLessThan(60_000);
    expect(result.notes).toEqual([expect.stringMatching(/get_candles_range/)]);
    await expect(agent.call('get_quote', { symbol: 'x'.repeat(2_000_000) })).rejects.toThrow(/^too_large/);
  });

  it.each([10_000_000, 10_600_000, 40_000_000])('refuses a message of %i bytes, and answers the next', async (size) => {
    const refused = agent.call('get_quote', { symbol: 'x'.repeat(size) });
    const next = agent.call('get_quote', { symbol: 'EURUSD' });
    await expect(refused).rejects.toThrow(/too_large/);
    expect(await next).toMatchObject({ symbol: 'EURUSD' });
  });

  it('finds the id of a message that is too long before its arguments too, and never inside them', async () => {
    const params = { name: 'get_quote', arguments: { symbol: 'x'.repeat(10_600_000), id: 1 } };
    const messages = [
      { jsonrpc: '2.0', id: 'first', method: 'tools/call', params },
      { jsonrpc: '2.0', method: 'notifications/message', params },
      { jsonrpc: '2.0', id: 3, method: 'ping' },
    ];
    const { stdout } = spawnSync(process.execPath, [COMMAND, 'mcp'], {
      input: messages.map((message) => `${JSON.stringify(message)}\n`).join(''),
      env: environmentFor(database),
      encoding: 'utf8',
    });
    expect(
      stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    ).toMatchObject([
      { id: 'first', error: { code: -32_600 } },
      { id: 3, result: {} },
    ]);
  });

  it('withdraws the request of a call that is cancelled', async () => {
    const cancel = new AbortController();
    const call = agent.client.callTool(
      { name: 'execute_trade', arguments: await smallEntry(agent.call) },
      undefined,
      cancel,
    );
    await expect.poll(cards).toHaveLength(1);
    cancel.abort();
    await expect(call).rejects.toThrow();
    await expect.poll(cards).toEqual([]);
  });

  it('carries a trade through approval, and reconnects after the app is killed', async () => {
    const call = agent.call('execute_trade', await smallEntry(agent.call));
    await expect.poll(cards).toHaveLength(1);
    await app.call('decide_trade_request', {
      request_id: (await cards())[0]?.request.request_id as string,
      decision: 'approve',
    });
    const { status, trade_id } = await call;
    expect(status).toBe('done');

    await app.stop('SIGKILL');
    app = await serve(database);
    expect((await agent.call('list_positions', {})).positions).toMatchObject([{ trade_id, volume: 0.5 }]);
  });
});
