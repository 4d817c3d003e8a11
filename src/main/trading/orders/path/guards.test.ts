import { describe, expect, it } from 'vitest';
import { SYSTEM } from '#shared/actor';
import { startFoundation } from '../../../../../tests/support/foundation';
import { legOf } from '../../../../../tests/support/legs';
import { agent } from '../../../app/api/callers';
import { createRequestStore } from '../requests/store';
import { createAuthorities } from './authority';
import { createGate } from './gate';
import { createIntake } from './intake';

/** The intake and the gate with no handler before them, to be asked what no caller asks today. */
function startBarePath() {
  const foundation = startFoundation();
  const account = { id: 'practice', server: 'Countersign-Practice', login: '1', currency: 'USD' };
  const venue = {
    key: 'live:practice',
    account,
    mode: 'live',
    money: 'real',
    feed: { kind: () => 'broker', now: () => 0 },
  };
  const requests = createRequestStore({ ...foundation, onStatus() {} });
  const dispatched: string[] = [];
  const needs = {
    ...foundation,
    requests,
    venues: { get: () => venue, ofLeg: () => venue },
    authorities: createAuthorities({ sign: () => 'signed', verify: () => true }),
    entries: { barriers: () => [] },
    settings: () => ({ approval_expiry_seconds: 120 }),
    dispatch: (id: string) => dispatched.push(id),
  } as never;

  /** Submits a leg for each flag, under a protection. */
  function protect(...raising: boolean[]) {
    const change = {
      kind: 'modify',
      ticket: '1',
      symbol: 'EURUSD',
      price: null,
      stopLoss: 1,
      takeProfit: null,
    } as const;
    const legs = raising.map((raisesRisk) => legOf(change, { raisesRisk }));
    const plan = async () => ({ legs, reasons: [], notes: [], quote: null, figures: null });
    return createIntake(needs)({
      actor: SYSTEM,
      intent: { action: 'modify', venue: venue as never, sessionId: null, identity: raising, plan },
      reasoning: '',
      grant: () => ({ kind: 'protection', by: SYSTEM, riskShown: null }),
    });
  }
  return { protect, requests, dispatched, gate: createGate(needs) };
}

describe('whoever calls it, the order path', () => {
  it('lets no protection carry a leg that raises risk', async () => {
    const { protect, dispatched } = startBarePath();
    expect(await protect(false, true)).toMatchObject({ status: 'awaiting_approval', authority: null });
    const { id } = await protect(false, false);
    expect(dispatched).toEqual([id]);
  });

  it('takes a decision from nobody but a person', async () => {
    const { protect, gate } = startBarePath();
    const decision = { request_id: (await protect(true)).id, decision: 'approve' } as const;
    for (const actor of [SYSTEM, agent('Test agent', 'all').actor]) {
      expect(() => gate.decide(actor, decision)).toThrow(/Only a person/);
    }
  });

  it('moves no request back, nor past its approval', async () => {
    const { protect, requests } = startBarePath();
    const { id } = await protect(true);
    expect(() => requests.move(SYSTEM, id, 'sending')).toThrow(/cannot go from awaiting_approval to sending/);
    requests.move(SYSTEM, id, 'rejected');
    expect(() => requests.move(SYSTEM, id, 'approved')).toThrow(/cannot go from rejected to approved/);
  });
});
