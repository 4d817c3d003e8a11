import { Box, Button, Group, Stack, Text } from '@mantine/core';
import { IconArrowsDiff } from '@tabler/icons-react';
import type { Output } from '#shared/catalogue';
import { CAUSES, type Cause, type PairView } from '#shared/catalogue/deployment-record';
import type { DeploymentView } from '#shared/catalogue/strategies';
import { counted } from '#shared/format';
import { useOperation } from '../../kit/api/client';
import { SideLabel, StateTag } from '../../kit/components/badges';
import { type Column, DataTable } from '../../kit/components/data-table';
import { Amount, AmountBar, Stat } from '../../kit/components/figures';
import { Hint, Muted, Panel } from '../../kit/components/layout';
import { Empty, Loaded } from '../../kit/components/states';
import { formatTime } from '../../kit/format/times';
import { forTrader, inWords } from '../../kit/format/wording';
import { BandChart } from './band-chart';

type Compared = Output<'compare_deployment'>;

const POSITIONS = {
  inside: ['Inside the band', 'teal'],
  above: ['Above the band', 'yellow'],
  below: ['Below the band', 'red'],
  too_early: ['Too early to judge', 'gray'],
} as const;

function Causes({ causes, difference, currency }: Compared) {
  const present = CAUSES.filter((cause) => causes[cause] !== 0).sort(
    (a, b) => Math.abs(causes[b]) - Math.abs(causes[a]),
  );
  if (present.length === 0) return <Muted>Nothing differs: it made the backtest’s trades, at its prices.</Muted>;
  const largest = Math.max(...present.map((cause) => Math.abs(causes[cause])));
  const columns: Column<Cause | null>[] = [
    ['Cause', (cause) => (cause ? inWords(cause) : <b>In all</b>)],
    ['', (cause) => cause && <AmountBar amount={causes[cause]} largest={largest} width={90} />, 'text'],
    [
      'Amount',
      (cause) => (
        <Amount value={cause ? causes[cause] : difference} currency={currency} signed fw={cause ? undefined : 600} />
      ),
    ],
  ];
  return <DataTable label="Causes" rows={[...present, null]} keyOf={String} columns={columns} />;
}

function Differences({ pairs, currency }: Compared) {
  const result = (amount: number | null) =>
    amount === null ? 'No trade' : <Amount value={amount} currency={currency} signed />;
  const why = ({ causes, why: words }: PairView) => (
    <Box style={{ whiteSpace: 'normal' }}>
      <Text inherit>{Object.keys(causes).map(inWords).join(', ')}</Text>
      {words && <Hint>{forTrader(words)}</Hint>}
    </Box>
  );
  const signal = ({ signal_at, symbol, side }: PairView) => (
    <Box style={{ whiteSpace: 'nowrap' }}>
      <SideLabel side={side} /> {symbol}
      <Hint>{formatTime(signal_at)}</Hint>
    </Box>
  );
  const columns: Column<PairView>[] = [
    ['Signal', signal],
    ['Why', why, 'text'],
    ['Deployment', ({ live }) => result(live)],
    ['Backtest', ({ backtest }) => result(backtest)],
    ['Difference', ({ difference }) => result(difference), 'key'],
  ];
  return (
    <Panel title="Trades that differ most" flush>
      <DataTable label="Differing trades" rows={pairs} keyOf={(pair) => pairs.indexOf(pair)} columns={columns} />
    </Panel>
  );
}

function Summary(compared: Compared) {
  const { live, backtest, difference, paired_trades, curve, currency, band, from, to, notes } = compared;
  return (
    <Stack gap="sm">
      <Group gap="xl" align="flex-start">
        <Stat label="Deployment" detail={counted(live.trades, 'trade')}>
          <Amount value={live.net_pnl} currency={currency} signed />
        </Stat>
        <Stat label="Backtest of the same period" detail={counted(backtest.trades, 'trade')}>
          <Amount value={backtest.net_pnl} currency={currency} signed />
        </Stat>
        <Stat label="Difference" detail={`${paired_trades} paired`}>
          <Amount value={difference} currency={currency} signed />
        </Stat>
        {band && (
          <Box ml="auto">
            <StateTag look={POSITIONS[band.position]} />
          </Box>
        )}
      </Group>
      {live.trades + backtest.trades === 0 ? (
        <Muted>No trade has closed on either side yet.</Muted>
      ) : (
        <Group align="flex-start">
          <Box flex="3 1 420px" miw={0}>
            <BandChart curve={curve} currency={currency} />
          </Box>
          <Box flex="2 1 360px" miw={0}>
            <Causes {...compared} />
          </Box>
        </Group>
      )}
      <Hint>
        {formatTime(from)} to {formatTime(to)}.{' '}
        {band &&
          `The band holds 99% of the results that ${band.backtest_trades} backtested trades lead one to expect. `}
        {forTrader(notes.join(' '))}
      </Hint>
    </Stack>
  );
}

export function Comparison({ deployment: { id, last_bar_closed_at: lastBar } }: { deployment: DeploymentView }) {
  // Each reading is a backtest, so it is repeated only when the trader asks.
  const query = useOperation('compare_deployment', lastBar ? { deployment_id: id } : null, { refresh: 'never' });
  const again = lastBar && (
    <Button variant="default" loading={query.isFetching} onClick={() => void query.refetch()}>
      Compare again
    </Button>
  );
  return (
    <>
      <Panel title="Against its backtest" actions={again}>
        {lastBar ? (
          <Loaded query={query}>{(compared) => <Summary {...compared} />}</Loaded>
        ) : (
          <Empty icon={IconArrowsDiff} title="Nothing to compare yet">
            Once a bar has closed, its trades are paired with those of a backtest of the same period.
          </Empty>
        )}
      </Panel>
      {query.data && query.data.pairs.length > 0 && <Differences {...query.data} />}
    </>
  );
}
