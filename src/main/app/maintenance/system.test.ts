import { generateKeyPairSync } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { DAY_MS } from '#shared/units';
import { addMt5Account } from '../../../../tests/support/mt5';
import { startRig } from '../../../../tests/support/rig';
import { issueLicence } from './licence-text';

describe('diagnostics', () => {
  it('hold the log without the keys in it', async () => {
    const { trader, databasePath } = await startRig({
      env: { COUNTERSIGN_OFFLINE: '1', OPENAI_API_KEY: 'sk-very-secret' },
    });
    writeFileSync(`${databasePath}.log`, 'The key sk-very-secret was refused\n');
    expect(JSON.parse((await trader('get_diagnostics', {})).text)).toMatchObject({
      rows: { accounts: 1 },
      log: ['The key [hidden] was refused'],
    });
  });
});

describe('starting at login', () => {
  it('is remembered', async () => {
    const { trader, restart } = await startRig();
    await trader('set_startup', { at_login: true });
    await restart();
    expect(await trader('get_startup', {})).toEqual({ at_login: true, possible: true });
  });
});

describe('a licence', () => {
  const newKeys = () => {
    const { publicKey, privateKey } = generateKeyPairSync('ed25519');
    return {
      licenceKey: publicKey.export({ format: 'jwk' }).x,
      pem: String(privateKey.export({ type: 'pkcs8', format: 'pem' })),
    };
  };

  it('is not asked for in a build without a key', async () => {
    expect(await (await startRig()).trader('get_licence', {})).toMatchObject({ required: false, problem: null });
  });

  it('is needed to start a session on MetaTrader, until its last day, and not on the practice account', async () => {
    const { licenceKey, pem } = newKeys();
    const rig = await startRig({ licenceKey });
    const { accountId } = await addMt5Account(rig);
    const create = async (account_id: string) =>
      (await rig.agent('create_external_session', { name: 'S', symbol: 'EURUSD', account_id })).session.id;
    const [practice, first, second] = [await create('practice'), await create(accountId), await create(accountId)];
    const start = (session_id: string) =>
      rig.agent('start_session', { session_id }).then(
        () => 'started',
        (error) => error.message,
      );
    const terms = { licensee: 'A desk', expires_at: '2026-01-14' };

    expect([await start(practice), await start(first)]).toEqual(['started', expect.stringMatching(/needs a licence/)]);
    for (const licence of ['nonsense', issueLicence(terms, newKeys().pem)]) {
      await expect(rig.trader('set_licence', { licence })).rejects.toThrow(/not a licence for this build/);
    }
    await rig.trader('set_licence', { licence: issueLicence(terms, pem) });
    expect(await start(first)).toBe('started');
    rig.clock.sleep(DAY_MS);
    expect(await start(second)).toMatch(/ended on 2026-01-14/);
  });
});
