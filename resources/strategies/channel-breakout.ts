import { param, strategy } from 'countersign';

/** Rests stop orders at both ends of the recent range, and trails the one that fills. */
export default strategy({
  params: {
    channel: param.number(40, { min: 10, max: 100, step: 10 }),
    trailAtr: param.number(3, { min: 1.5, max: 5, step: 0.5 }),
    risk: param.number(0.5, { min: 0.1, max: 2, step: 0.1 }),
  },
  setup({ params, bars, trade, symbol }) {
    const top = bars.high.highest(params.channel);
    const bottom = bars.low.lowest(params.channel);
    const atr = bars.atr(14);

    return () => {
      if (!top.isReady || !atr.isReady) return;
      const distance = params.trailAtr * atr.value;
      for (const position of trade.positions) {
        trade.trail(position, position.side === 'buy' ? symbol.bid - distance : symbol.ask + distance);
      }
      if (trade.positions.length > 0) trade.cancelAll();
      if (!trade.isFlat) return;

      const terms = { riskPercent: params.risk, expiresInMinutes: 24 * 60, note: 'A break of the channel.' };
      const above = top.value + atr.value / 4;
      const below = bottom.value - atr.value / 4;
      trade.buy({ ...terms, stop: above, stopLoss: above - distance });
      trade.sell({ ...terms, stop: below, stopLoss: below + distance });
    };
  },
});
