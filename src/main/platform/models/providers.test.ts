import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { HOSTED_KINDS } from '#shared/catalogue/providers';
import { memoryKeyring } from '../../../../tests/support/memory-keyring';
import { MODEL_ENV, MODEL_KEY, type ModelReply, startModelServer } from '../../../../tests/support/model-server';
import { ROOT } from '../../../../tests/support/processes';
import { startRig } from '../../../../tests/support/rig';

const READY = { json: { ready: true } };

async function start(overrides: Parameters<typeof startRig>[0] = { env: MODEL_ENV }) {
  const server = await startModelServer();
  onTestFinished(server.close);
  const rig = await startRig(overrides);
  const test = async (provider_id: string) => (await rig.trader('test_provider', { provider_id })).attempt;
  return { ...rig, server, test };
}

describe.each(HOSTED_KINDS)('the %s client', (kind) => {
  it('lists models, prices an answer, and names each failure', async () => {
    const { trader, agent, server, test } = await start();
    const { base_url, key_variable } = server.provider(kind);
    const { models } = await trader('list_provider_models', { kind, base_url, key_variable });
    expect(models).toMatchObject([{ id: 'test-model', input_usd_per_million: kind === 'compatible' ? 3 : null }]);

    const { id } = (await trader('save_provider', server.provider(kind))).provider;
    server.next(READY);
    expect(await test(id)).toMatchObject({ failure: null, input_tokens: 1000, output_tokens: 200, cost_usd: 0.006 });

    const failures: [ModelReply, string][] = [
      [{ status: 429 }, 'rate_limited'],
      [{ status: 529 }, 'server_error'],
      [{ status: 422 }, 'bad_request'],
      [{ status: 401 }, 'bad_key'],
      [{ drop: true }, 'unreachable'],
      [{ text: 'I cannot help with that.', ending: 'refusal' }, 'refused'],
      [{ text: '{"rea', ending: 'length' }, 'malformed'],
      [{ json: { ready: 'maybe' } }, 'malformed'],
      [{ text: 'Sure!' }, 'malformed'],
    ];
    for (const [reply, failure] of failures) {
      server.always(reply);
      const attempt = await test(id);
      expect(attempt, JSON.stringify(reply)).toMatchObject({ failure });
      expect(attempt.message).not.toContain(MODEL_KEY);
    }
    expect((await agent('get_provider_health', {})).health).toMatchObject([
      { calls: 10, failures: 9, last_call_failed: true, last_failure: { kind: 'malformed' } },
    ]);
  });
});

describe('a provider', () => {
  it('times out', async () => {
    const { trader, server, clock, test } = await start();
    const { id } = (await trader('save_provider', { ...server.provider(), timeout_seconds: 5 })).provider;
    server.next(() => clock.advance(5000).then(() => READY));
    expect(await test(id)).toMatchObject({ failure: 'timeout', latency_ms: 5000 });
  });

  it('is not called past its daily limit, until the next day', async () => {
    const { trader, server, clock, test } = await start();
    const { id } = (await trader('save_provider', { ...server.provider(), daily_limit_usd: 0.005 })).provider;
    server.always(READY);
    expect([(await test(id)).failure, (await test(id)).failure]).toEqual([null, 'over_limit']);
    expect(server.requests).toHaveLength(1);
    clock.sleep(24 * 3_600_000);
    expect((await test(id)).failure).toBeNull();
  });

  it('is set up by the trader alone, and leaves its features when deleted', async () => {
    const { trader, agent, server } = await start();
    await expect(agent('save_provider', server.provider())).rejects.toThrow(/Only the trader/);
    await expect(trader('save_provider', { ...server.provider(), base_url: null })).rejects.toThrow(/needs an address/);
    const provider_id = (await trader('save_provider', server.provider())).provider.id;
    await trader('set_feature_provider', { feature: 'sessions', provider_id, fallback_provider_id: null });
    expect((await agent('list_providers', {})).features[0]).toMatchObject({ provider_id });
    await trader('delete_provider', { provider_id });
    expect((await agent('list_providers', {})).features[0]).toMatchObject({ provider_id: null });
  });
});

describe('a local agent', () => {
  it('is started by its command, which agents are not shown', async () => {
    const { trader, agent, test } = await start();
    const settings = { kind: 'local' as const, name: 'Mine' };
    await expect(trader('save_provider', settings)).rejects.toThrow(/needs a command/);
    const command = `"${process.execPath}" "${ROOT}tests/support/local-agent.js"`;
    const { provider } = await trader('save_provider', { ...settings, command });
    // This agent answers with a report of its own, whatever it is asked.
    expect(await test(provider.id)).toMatchObject({
      failure: 'malformed',
      message: expect.stringContaining('Here it is'),
    });
    expect((await agent('list_providers', {})).providers).toMatchObject([{ command: null }]);
  });
});

describe('a key', () => {
  it('lives in the keyring alone, survives a restart, and goes to no other address', async () => {
    const keyring = memoryKeyring();
    const { trader, server, test, restart, folder } = await start({ keyring, env: { COUNTERSIGN_OFFLINE: '1' } });
    const settings = server.provider('anthropic');
    const { provider } = await trader('save_provider', { ...settings, api_key: ` ${MODEL_KEY}\n` });
    expect(provider.key_source).toBe('keyring');
    await restart();
    server.next(READY, { status: 500 });
    expect((await test(provider.id)).failure).toBeNull();
    expect((await test(provider.id)).message).toContain('for key [secret]');
    for (const file of readdirSync(folder.path).filter((name) => /\.db(-wal)?$/.test(name))) {
      expect(readFileSync(folder.file(file)).includes(MODEL_KEY), file).toBe(false);
    }
    const moved = { ...settings, provider_id: provider.id, base_url: `${server.origin}/other` };
    await expect(trader('save_provider', moved)).rejects.toThrow(/Enter the key again/);
    await trader('delete_provider', { provider_id: provider.id });
    expect(keyring.entries.size).toBe(0);
  });

  it('is refused where there is no keyring, and the message names the variable to set', async () => {
    const { trader, server, test } = await start();
    const settings = { ...server.provider('openai'), key_variable: null };
    await expect(trader('save_provider', { ...settings, api_key: MODEL_KEY })).rejects.toThrow(
      /No system keyring.*OPENAI_API_KEY/,
    );
    expect((await trader('list_providers', {})).providers).toEqual([]);
    const { provider } = await trader('save_provider', settings);
    expect(await test(provider.id)).toMatchObject({
      failure: 'bad_key',
      message: expect.stringContaining('OPENAI_API_KEY'),
    });
  });
});
