import { param, strategy } from 'countersign';

/** Buys dips and sells rallies in the direction of the daily trend, with a fixed target. */
export default strategy({
  params: {
    trend: param.number(20, { min: 10, max: 100, step: 10 }),
    oversold: param.number(35, { min: 20, max: 45, step: 5 }),
    reward: param.number(2, { min: 1, max: 4, step: 0.5 }),
    risk: param.number(0.5, { min: 0.1, max: 2, step: 0.1 }),
    breakEven: param.boolean(true),
  },
  timeframes: ['D1'],
  setup({ params, bars, timeframe, trade }) {
    const daily = timeframe('D1').close;
    const trend = daily.sma(params.trend);
    const rsi = bars.close.rsi(14);
    const atr = bars.atr(14);

    return () => {
      const price = bars.close.value;
      const stop = 2 * atr.value;
      for (const position of trade.positions) {
        const gain = position.side === 'buy' ? price - position.price : position.price - price;
        if (params.breakEven && gain > stop) trade.trail(position, position.price);
      }
      if (!trade.isFlat || !atr.isReady) return;

      const terms = { riskPercent: params.risk, note: 'A pullback in the daily trend has turned.' };
      if (daily.value > trend.value && rsi.crossesAbove(params.oversold)) {
        trade.buy({ ...terms, stopLoss: price - stop, takeProfit: price + params.reward * stop });
      } else if (daily.value < trend.value && rsi.crossesBelow(100 - params.oversold)) {
        trade.sell({ ...terms, stopLoss: price + stop, takeProfit: price - params.reward * stop });
      }
    };
  },
});
