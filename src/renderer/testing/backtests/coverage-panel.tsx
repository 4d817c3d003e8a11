import { SimpleGrid } from '@mantine/core';
import type { BacktestView, Coverage } from '#shared/catalogue/backtests';
import { underpaymentIn } from '#shared/underpayment';
import { Stat } from '../../kit/components/figures';
import { Panel } from '../../kit/components/layout';
import { Notes } from '../../kit/components/notes';
import { formatCount } from '../../kit/format/figures';
import { formatSpan, utcDate } from '../../kit/format/times';
import { formatCosts, SOURCE_LABELS } from './wording';

export function CoveragePanel({
  backtest: { symbol, settings, notes, verdict },
  coverage,
}: {
  backtest: BacktestView;
  coverage: Coverage;
}) {
  const { finer, longest_gaps: gaps } = coverage;
  const inVerdict = verdict ? [verdict.summary, underpaymentIn(coverage)] : [];
  return (
    <Panel title={settings.basket ? `Data of ${symbol}, the basket’s first symbol` : 'Data'}>
      <SimpleGrid type="container" cols={{ base: 2, '620px': 4 }} spacing="sm">
        <Stat size="sm" label={SOURCE_LABELS[coverage.source]} detail={formatSpan(coverage.from, coverage.to)}>
          {formatCount(coverage.bars)} bars
        </Stat>
        <Stat
          size="sm"
          label="Finer bars"
          detail={finer ? formatSpan(finer.from, finer.to) : 'The stop is assumed first'}
        >
          {finer?.timeframe ?? 'None'}
        </Stat>
        <Stat
          size="sm"
          label="Gaps on weekdays"
          detail={gaps
            .slice(0, 2)
            .map((gap) => `${gap.weekday_hours} h from ${utcDate(gap.from)}`)
            .join(', ')}
        >
          {coverage.gap_count || 'None'}
        </Stat>
        <Stat size="sm" label="Costs and limits" detail={settings.costs && formatCosts(settings)}>
          Costs {settings.costs ? 'on' : 'off'}, limits {settings.apply_limits ? 'on' : 'off'}
        </Stat>
      </SimpleGrid>
      <Notes mt="xs" notes={notes.filter((note) => !inVerdict.includes(note))} />
    </Panel>
  );
}
