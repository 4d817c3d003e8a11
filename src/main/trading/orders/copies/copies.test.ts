import { describe, expect, it } from 'vitest';
import { codesOf, startDesk } from '../../../../../tests/support/desk';
import { addMt5Account } from '../../../../../tests/support/mt5';

/** A session on the practice account, followed by a funded account at twice the lots and a smaller one at equal risk. */
async function startCopying() {
  const desk = await startDesk();
  const funded = await addMt5Account(desk, { name: 'Funded', label: 'funded', suffix: '.p' });
  const small = await addMt5Account(desk, { name: 'Small', balance: 20_000 });
  const followers = [
    { account_id: funded.accountId, sizing: 'multiplier', multiplier: 2, symbols: { EURUSD: 'EURUSD.p' } },
    { account_id: small.accountId, sizing: 'equal_risk' },
  ] as const;
  await expect(desk.agent('set_followers', { session_id: desk.sessionId, followers: [] })).rejects.toMatchObject({
    code: 'forbidden',
  });
  await desk.trader('set_followers', { session_id: desk.sessionId, followers: [...followers] });
  const held = () =>
    [funded, small].map(({ terminal }) => terminal.book.positions.map(({ volume, sl }) => [volume, sl]));
  return { ...desk, funded, small, held };
}

describe('copy trading', () => {
  it('lists every account on one card, as real money, and changes and closes follow', async () => {
    const desk = await startCopying();
    desk.small.terminal.setPrice('EURUSD', 1.1003);
    await desk.small.beatUntil(
      async () =>
        (await desk.agent('get_quote', { symbol: 'EURUSD', account_id: desk.small.accountId })).bid === 1.1003,
    );
    const proposal = await desk.propose({ volume: 0.5 });
    expect(proposal).toMatchObject({
      money: 'real',
      legs: [{ volume: 0.5 }, { volume: 1, symbol: 'EURUSD.p' }, { volume: 0.1, stop_loss: 1.0954 }],
    });
    expect(desk.toasts).toMatchObject([
      {
        message:
          'Open the card to see all of it and approve. Practice (practice money), Funded (REAL MONEY), Small (demo money).',
        buttons: ['Reject'],
      },
    ]);

    const trade_id = (await desk.approve(proposal, 253.5)).trade_id as string;
    await desk.approve(await desk.ask({ action: 'modify', trade_id, stop_loss: 1.097 }));
    await desk.approve(await desk.ask({ action: 'partial_close', trade_id, volume: 0.2 }));
    expect(desk.held()).toEqual([[[0.6, 1.097]], [[0.06, 1.0973]]]);
    await desk.approve(await desk.ask({ action: 'close', trade_id }));
    expect(desk.held()).toEqual([[], []]);
  });

  it('holds each copy to its own limits, and lets no follower stop another', async () => {
    const desk = await startCopying();
    const tooLarge = await desk.propose({ volume: 1.5 });
    expect(tooLarge.legs).toHaveLength(2);
    expect((await desk.trader('list_cards', {})).cards[0]?.warnings).toContainEqual(
      expect.stringMatching(/^Not copied to Funded: The trade risks 1,500/),
    );

    desk.funded.terminal.answerNextOrder(10019);
    const outcome = await desk.approve(await desk.propose({ volume: 0.5 }));
    expect(outcome).toMatchObject({
      status: 'done',
      legs: [{ status: 'done' }, { status: 'failed' }, { status: 'done' }],
    });
    expect(outcome.reasons).toMatchObject([{ code: 'broker_refused', message: expect.stringMatching(/^The copy on/) }]);
  });

  it('sends the copies of an entry that may have arrived, and none of one that is not sent', async () => {
    const desk = await startCopying();
    const proposal = await desk.propose({ volume: 0.5 });
    await desk.agent('update_risk_settings', { account_id: 'practice', max_open_positions: 0 });
    expect(codesOf(await desk.approve(proposal))).toEqual(['max_open_positions']);
    expect(desk.held()).toEqual([[], []]);

    await desk.trader('update_risk_settings', { account_id: 'practice', max_open_positions: null });
    desk.tap.loseNextReply({ executed: true });
    await desk.approve(await desk.propose({ volume: 0.5 }));
    expect(desk.held().flat()).toHaveLength(2);
  });

  it('refuses an account that would follow itself or follow twice', async () => {
    const desk = await startDesk();
    const followers = [{ account_id: 'practice', sizing: 'equal_risk' as const }];
    await expect(desk.trader('set_followers', { session_id: desk.sessionId, followers })).rejects.toThrow(
      /cannot follow its own/,
    );
    expect((await desk.trader('get_followers', { session_id: desk.sessionId })).followers).toEqual([]);
  });
});
