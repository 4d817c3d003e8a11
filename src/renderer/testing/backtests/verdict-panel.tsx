import { Button, Group, SimpleGrid, Stack, Text } from '@mantine/core';
import type { BacktestView } from '#shared/catalogue/backtests';
import { CONFIDENT_PERCENT, type Grade, type Verdict } from '#shared/catalogue/verdict';
import { underpaymentIn } from '#shared/underpayment';
import { useAction } from '../../kit/api/client';
import { type Look, StateTag, Tag } from '../../kit/components/badges';
import { Stat } from '../../kit/components/figures';
import { Caution, Hint, Panel } from '../../kit/components/layout';
import { FinePrint } from '../../kit/components/notes';
import { spellParams } from '../../kit/components/strategy-fields';
import { counted, formatCount, formatFigure } from '../../kit/format/figures';
import { OverrideButton } from '../deployments/override-button';

const GRADE_LOOKS: Record<Grade, Look> = {
  failed: ['Failed on unseen bars', 'red'],
  losing: ['No profit', 'red'],
  unproven: ['Could be luck', 'yellow'],
  fragile: ['Fragile', 'yellow'],
  sound: ['Likely an edge', 'teal'],
};

const SIMULATED = 'The prices were simulated, so this says nothing about a real market.';

export const GradeTag = ({ grade }: { grade: Grade }) => <StateTag look={GRADE_LOOKS[grade]} />;

export const VerdictLine = ({ grade, summary }: Pick<Verdict, 'grade' | 'summary'>) => (
  <Group gap="xs" wrap="nowrap">
    <GradeTag grade={grade} />
    <Text fw={600}>{summary}</Text>
  </Group>
);

function Figures({ verdict: { overall, unseen, neighbours, variants_tried } }: { verdict: Verdict }) {
  const sharpe = overall.deflated_sharpe_percent;
  return (
    <SimpleGrid type="container" cols={{ base: 2, '620px': 4 }} spacing="sm">
      <Stat size="sm" label="Variants tried">
        {formatCount(variants_tried)}
      </Stat>
      <Stat size="sm" label="Deflated Sharpe ratio">
        {sharpe === null ? 'Too few trades' : `${sharpe}% (needs ${CONFIDENT_PERCENT}%)`}
      </Stat>
      <Stat size="sm" label="Profit factor on unseen bars">
        {unseen ? `${formatFigure(unseen.profit_factor)} in ${counted(unseen.trades, 'trade')}` : 'Not tested'}
      </Stat>
      <Stat size="sm" label="Neighbours that hold">
        {neighbours ? `${neighbours.held} of ${neighbours.tried}` : 'Not tested'}
      </Stat>
    </SimpleGrid>
  );
}

function Standing({ backtest: { id, sweep }, verdict }: Props) {
  const withdraw = useAction('override_verdict');
  if (verdict.overridden)
    return (
      <Group gap="xs">
        <Tag color="orange">You overrode this verdict</Tag>
        <Button
          variant="default"
          size="compact-sm"
          onClick={() => withdraw.mutate({ backtest_id: id, overridden: false })}
        >
          Withdraw
        </Button>
      </Group>
    );
  if (!verdict.blocks_live) return null;
  return (
    <Group gap="xs">
      <Hint>{sweep ? 'The winner' : 'It'} cannot go live.</Hint>
      <OverrideButton backtestId={id} size="compact-sm" />
    </Group>
  );
}

interface Props {
  backtest: BacktestView;
  verdict: Verdict;
}

export function VerdictPanel(props: Props) {
  const { verdict, backtest } = props;
  const { sweep, coverage } = backtest;
  const underpayment = coverage && underpaymentIn(coverage);
  return (
    <Panel
      title={sweep ? `Verdict on the winner: ${spellParams(verdict.params, sweep.swept)}` : 'Verdict'}
      actions={<Standing {...props} />}
    >
      <Stack gap="xs">
        <VerdictLine {...verdict} />
        {underpayment && <Caution>{underpayment}</Caution>}
        <Figures verdict={verdict} />
        <FinePrint label="Reasons" lines={verdict.reasons.concat(coverage?.source === 'simulated' ? SIMULATED : [])} />
      </Stack>
    </Panel>
  );
}
