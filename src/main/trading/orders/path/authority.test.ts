import { statSync } from 'node:fs';
import { describe, expect, it, onTestFinished } from 'vitest';
import type { Mode } from '#shared/trading';
import { tempFolder } from '../../../../../tests/support/files';
import { legOf } from '../../../../../tests/support/legs';
import { trader } from '../../../app/api/callers';
import type { Grant, TradeRequest } from '../requests/tables';
import { createAuthorities } from './authority';
import { openSigner } from './signer';
import { openStanding } from './standing';

function newFolder() {
  const folder = tempFolder();
  onTestFinished(folder.remove);
  return folder;
}

describe('a stored request', () => {
  const DECISION: Grant = { kind: 'decision', by: trader('window').actor, riskShown: 500 };
  const TERMS = {
    id: 'req_1',
    summary: 'Close 1 lots of EURUSD',
    accountId: 'practice',
    mode: 'live',
    money: 'real',
    sessionId: null,
    expiresAt: 1000,
  } as const;

  function start() {
    const authorities = createAuthorities(openSigner(newFolder().file('key')));
    function approved(id: string, modes: Mode[] = ['live']) {
      const legs = modes.map((mode) => legOf({ kind: 'close', ticket: '1', symbol: 'EURUSD', volume: 1 }, { mode }));
      const seal = authorities.seal({ ...TERMS, id }, legs);
      const authority = authorities.sign(seal, DECISION);
      return { ...TERMS, id, seal, authority, legs: legs.map((leg) => ({ leg })) } as TradeRequest;
    }
    return { approved, allows: authorities.allows };
  }

  it('may be sent as it was sealed, and with no term changed', () => {
    const { approved, allows } = start();
    const request = approved('req_1');
    expect(allows(request)).toBe(true);
    for (const term of [...Object.keys(TERMS), 'seal']) expect(allows({ ...request, [term]: 'x' }), term).toBe(false);
    expect(allows({ ...request, legs: [...request.legs, ...request.legs] })).toBe(false);
  });

  it('may not be sent with no grant, an edited one, another request’s or another key’s', () => {
    const { approved, allows } = start();
    const request = approved('req_1');
    const edited = ['kind', 'by', 'riskShown', 'signature'].map((field) => ({ ...request.authority, [field]: 'x' }));
    for (const authority of [null, ...edited, approved('req_2').authority, start().approved('req_1').authority]) {
      expect(allows({ ...request, authority } as TradeRequest)).toBe(false);
    }
  });

  it('needs no grant only when every leg is virtual', () => {
    const { approved, allows } = start();
    const ungranted = (modes: Mode[]) => allows({ ...approved('req_1', modes), authority: null });
    expect([ungranted(['virtual', 'virtual']), ungranted(['virtual', 'live'])]).toEqual([true, false]);
  });
});

describe('a standing authority', () => {
  it('holds across a restart, under its own name, until another replaces it', () => {
    const folder = newFolder();
    const open = () => openStanding(folder.file('standing'), openSigner(folder.file('key')));
    expect(open().holds('mandate', 1)).toBe(false);
    open().sign('mandate', 1);
    expect([open().holds('mandate', 1), open().holds('protection', 1)]).toEqual([true, false]);
    open().sign('mandate', 2);
    expect([open().holds('mandate', 1), open().holds('mandate', 2)]).toEqual([false, true]);
  });

  it('holds for the old value and the new while one is written over the other, and then for the new alone', () => {
    const folder = newFolder();
    const open = () => openStanding(folder.file('standing'), openSigner(folder.file('key')));
    const holding = () => [1, 2, 3].filter((value) => open().holds('progress', value));
    open().sign('progress', 1);
    let meanwhile: number[] = [];
    open().replace('progress', 2, () => {
      meanwhile = holding();
    });
    expect([meanwhile, holding()]).toEqual([[1, 2], [2]]);
  });

  it.skipIf(process.platform === 'win32')('is kept, like its key, where only this user can read it', () => {
    const folder = newFolder();
    openStanding(folder.file('standing'), openSigner(folder.file('key'))).sign('mandate', 1);
    expect(['standing', 'key'].map((name) => statSync(folder.file(name)).mode & 0o777)).toEqual([0o600, 0o600]);
  });

  it('is never signed with a key that was cut short', () => {
    expect(() => openSigner(newFolder().write('key', ''))).toThrow(/is damaged/);
  });
});
