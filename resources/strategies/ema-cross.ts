import { param, strategy } from 'countersign';

/** Follows the trend: enters when the fast average crosses the slow one, and leaves when it crosses back. */
export default strategy({
  params: {
    fast: param.number(20, { min: 5, max: 50, step: 5 }),
    slow: param.number(60, { min: 20, max: 200, step: 20 }),
    stopAtr: param.number(2, { min: 1, max: 4, step: 0.5 }),
    risk: param.number(0.5, { min: 0.1, max: 2, step: 0.1 }),
    sides: param.choice(['both', 'long', 'short']),
  },
  setup({ params, bars, trade }) {
    const fast = bars.close.ema(params.fast);
    const slow = bars.close.ema(params.slow);
    const atr = bars.atr(14);

    return () => {
      if (!atr.isReady) return;
      const price = bars.close.value;
      const distance = params.stopAtr * atr.value;
      if (fast.crossesAbove(slow)) {
        trade.closeAll('sell');
        if (params.sides === 'short') return;
        trade.buy({ riskPercent: params.risk, stopLoss: price - distance, note: 'The fast EMA crossed above.' });
      } else if (fast.crossesBelow(slow)) {
        trade.closeAll('buy');
        if (params.sides === 'long') return;
        trade.sell({ riskPercent: params.risk, stopLoss: price + distance, note: 'The fast EMA crossed below.' });
      }
    };
  },
});
