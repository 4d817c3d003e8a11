import { SimpleGrid, Stack } from '@mantine/core';
import type { PerformanceView } from '#shared/performance';
import { formatCount, formatFigure, formatInterval, formatR, formatSum } from '../format/figures';
import { Amount, Stat } from './figures';
import { Caution, Hint } from './layout';

interface Props {
  performance: PerformanceView;
  currency: string;
}

/** The figures of a list of closed trades, live or backtested. */
export function PerformanceFigures({ performance: p, currency }: Props) {
  const drawdown = p.equity_drawdown ?? p.balance_drawdown;
  const money = (value: number | null) => formatSum(value, currency);
  const likely = (interval: string | undefined) => interval && `95%: ${interval}`;
  return (
    <Stack gap="sm">
      <SimpleGrid type="container" cols={{ base: 2, '520px': 4, '980px': 6 }} spacing="sm">
        <Stat label="Net P&L" detail={p.return_percent !== null && formatFigure(p.return_percent, '%')}>
          <Amount value={p.net_pnl} currency={currency} signed />
        </Stat>
        <Stat label="Trades" detail={`${formatCount(p.wins)} won, ${formatCount(p.losses)} lost`}>
          {formatCount(p.trades)}
        </Stat>
        <Stat label="Win rate" detail={likely(formatInterval(p.win_rate_interval, '%'))}>
          {formatFigure(p.win_rate_percent, '%', 1)}
        </Stat>
        <Stat label="Expectancy" detail={likely(formatInterval(p.expectancy_interval, '', 2))}>
          <Amount value={p.expectancy} currency={currency} signed />
        </Stat>
        <Stat label="Profit factor">{formatFigure(p.profit_factor)}</Stat>
        <Stat
          label={p.equity_drawdown ? 'Equity drawdown' : 'Balance drawdown'}
          detail={drawdown.maximal_percent !== null && `${formatFigure(drawdown.maximal_percent, '%')} of its peak`}
        >
          {money(drawdown.maximal)}
        </Stat>
        <Stat label="Average win" detail={Boolean(p.largest_win) && `Largest ${money(p.largest_win)}`}>
          {money(p.average_win)}
        </Stat>
        <Stat label="Average loss" detail={Boolean(p.largest_loss) && `Largest ${money(p.largest_loss)}`}>
          {money(p.average_loss)}
        </Stat>
        <Stat label="Average R">{formatR(p.average_r)}</Stat>
        <Stat label="Longest streaks">
          {p.longest_win_streak.count} won, {p.longest_loss_streak.count} lost
        </Stat>
        <Stat label="Recovery factor">{formatFigure(p.recovery_factor)}</Stat>
        <Stat label="Sharpe" detail={`Sortino ${formatFigure(p.sortino)}`}>
          {formatFigure(p.sharpe)}
        </Stat>
      </SimpleGrid>
      {p.counting !== 'net' && (
        <Hint>
          Counted as in MetaTrader’s reports: a trade wins or loses by what its exit booked, before its entry
          commission.
        </Hint>
      )}
      {p.small_sample && p.trades > 0 && (
        <Caution>Small sample: with so few trades, luck can explain these figures. Go by the intervals.</Caution>
      )}
    </Stack>
  );
}
