import { Box, Group, SimpleGrid, Stack } from '@mantine/core';
import type { ScopeInput } from '#shared/catalogue/statistics';
import type { GroupView } from '#shared/performance';
import type { Side } from '#shared/trading';
import { useOperation } from '../../kit/api/client';
import { SideLabel } from '../../kit/components/badges';
import { DataTable } from '../../kit/components/data-table';
import { Amount, toneOf } from '../../kit/components/figures';
import { Panel } from '../../kit/components/layout';
import { Notes } from '../../kit/components/notes';
import { Loaded } from '../../kit/components/states';
import { DAY_LABELS } from '../../kit/components/weekdays';
import { LOCAL_ZONE } from '../../kit/format/times';
import { NoTrades } from './no-trades';
import { countOf, SampleKey, WinRate } from './win-rate';

const placeInWeek = ({ key }: GroupView) => DAY_LABELS.findIndex((day) => key.startsWith(day));
const byResult = (a: GroupView, b: GroupView) => b.net_pnl - a.net_pnl;

const CUTS = [
  ['symbol', 'Symbol', byResult],
  ['playbook', 'Playbook', byResult],
  ['agent', 'Agent', byResult],
  ['side', 'Side', byResult],
  ['weekday', 'Weekday of entry', (a, b) => placeInWeek(a) - placeInWeek(b)],
  ['hour', 'Hour of entry', (a, b) => a.key.localeCompare(b.key)],
  ['tag', 'Tag', byResult],
] as const satisfies [string, string, typeof byResult][];

function Cut({ name, groups, currency }: { name: string; groups: GroupView[]; currency: string }) {
  const largest = Math.max(...groups.map(({ net_pnl }) => Math.abs(net_pnl))) || 1;
  const result = ({ net_pnl }: GroupView) => (
    <Group gap="xs" justify="flex-end" wrap="nowrap">
      <Amount value={net_pnl} currency={currency} signed />
      <Box w={48} flex="none">
        <Box h={6} bdrs={2} w={`${(Math.abs(net_pnl) / largest) * 100}%`} bg={toneOf(net_pnl)} />
      </Box>
    </Group>
  );
  return (
    <Panel title={`By ${name.toLowerCase()}`} flush>
      <DataTable
        label={name}
        rows={groups}
        keyOf={({ key }) => key}
        columns={[
          [name, ({ key }) => (name === 'Side' ? <SideLabel side={key as Side} /> : key)],
          ['Trades', countOf],
          ['Win rate', (group) => <WinRate percent={group.win_rate_percent} interval={group.win_rate_interval} />],
          ['Net P&L', result],
        ]}
      />
    </Panel>
  );
}

export function Breakdowns({ scope }: { scope: ScopeInput }) {
  const query = useOperation(
    'get_performance_breakdowns',
    { ...scope, limit: 24, timezone: LOCAL_ZONE },
    { keepPrevious: true },
  );
  return (
    <Loaded query={query}>
      {(cuts) =>
        cuts.symbol.length === 0 ? (
          <NoTrades />
        ) : (
          <Stack gap="sm">
            <Notes notes={cuts.notes} />
            <SampleKey />
            <SimpleGrid type="container" cols={{ base: 1, '1040px': 2 }} style={{ alignItems: 'start' }}>
              {CUTS.filter(([key]) => cuts[key].length > 0).map(([key, name, order]) => (
                <Cut key={key} name={name} groups={cuts[key].toSorted(order)} currency={cuts.currency} />
              ))}
            </SimpleGrid>
          </Stack>
        )
      }
    </Loaded>
  );
}
