import { SimpleGrid, Stack, Text } from '@mantine/core';
import type { BacktestView, Coverage, TestSettings } from '../../shared/catalogue/backtests';
import { Stat } from '../components/figures';
import { Panel } from '../components/layout';
import { formatCount, formatDate, formatPeriod } from './wording';

const SOURCES = { history: 'Imported history', simulated: 'Simulated prices', broker: 'The broker’s bars' };

const costsOf = ({ spread_points, slippage_points, commission_per_lot }: TestSettings) =>
  `Spread ${spread_points ?? 'as recorded'}, slippage ${slippage_points}, commission ${commission_per_lot}`;

export function CoveragePanel({
  backtest: { settings, notes },
  coverage,
}: {
  backtest: BacktestView;
  coverage: Coverage;
}) {
  const { finer, longest_gaps: gaps } = coverage;
  return (
    <Panel title="Data">
      <Stack gap="xs">
        <SimpleGrid type="container" cols={{ base: 2, '620px': 4 }} spacing="sm">
          <Stat size="sm" label={SOURCES[coverage.source]} detail={formatPeriod(coverage.from, coverage.to)}>
            {formatCount(coverage.bars)} bars
          </Stat>
          <Stat
            size="sm"
            label="Finer bars"
            detail={finer ? formatPeriod(finer.from, finer.to) : 'The stop is assumed first'}
          >
            {finer?.timeframe ?? 'None'}
          </Stat>
          <Stat
            size="sm"
            label="Gaps on weekdays"
            detail={gaps
              .slice(0, 2)
              .map((gap) => `${gap.weekday_hours} h from ${formatDate(gap.from)}`)
              .join(', ')}
          >
            {coverage.gap_count || 'None'}
          </Stat>
          <Stat size="sm" label="Costs and limits" detail={settings.costs && costsOf(settings)}>
            Costs {settings.costs ? 'on' : 'off'}, limits {settings.apply_limits ? 'on' : 'off'}
          </Stat>
        </SimpleGrid>
        {notes.map((note) => (
          <Text key={note} size="xs" c="var(--cs-warn)">
            {note}
          </Text>
        ))}
      </Stack>
    </Panel>
  );
}
