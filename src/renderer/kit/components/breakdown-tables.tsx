import { Group, SimpleGrid, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { AFTER_LOSS, type GroupView, HOLDING_TIMES, TRADES_OF_DAY } from '#shared/performance';
import type { DealReason, Side } from '#shared/trading';
import { CLOSE_REASONS } from '../format/close-reasons';
import { formatInterval, formatR } from '../format/figures';
import { inWords } from '../format/wording';
import { SideLabel } from './badges';
import { DataTable } from './data-table';
import { Amount, AmountBar } from './figures';
import { Hint, Panel } from './layout';
import { DAY_LABELS } from './weekdays';
import { countOf, SampleKey, WinRate } from './win-rate';

interface Cut {
  title: string;
  heading: string;
  /** Where a group stands in its table. The best result comes first otherwise. */
  place?(key: string): number;
  label?(key: string): ReactNode;
}

const inOrderOf = (keys: readonly string[]) => (key: string) => keys.findIndex((start) => key.startsWith(start));

const CUTS = {
  symbol: { title: 'By symbol', heading: 'Symbol' },
  side: { title: 'By side', heading: 'Side', label: (key) => <SideLabel side={key as Side} /> },
  exit_reason: {
    title: 'By exit',
    heading: 'Exit',
    label: (key) => CLOSE_REASONS[key as DealReason] ?? inWords(key),
  },
  holding_time: { title: 'By holding time', heading: 'Held', place: inOrderOf(HOLDING_TIMES) },
  trade_of_day: { title: 'By trade of the day', heading: 'Trade', place: inOrderOf(TRADES_OF_DAY) },
  after_loss: { title: 'By losses just before', heading: 'Opened', place: inOrderOf(AFTER_LOSS) },
  playbook: { title: 'By playbook', heading: 'Playbook' },
  agent: { title: 'By agent', heading: 'Agent' },
  weekday: { title: 'By weekday of entry', heading: 'Weekday', place: inOrderOf(DAY_LABELS) },
  hour: { title: 'By hour of entry', heading: 'Hour', place: Number.parseFloat },
  tag: { title: 'By tag', heading: 'Tag' },
} satisfies Record<string, Cut>;

/** The same in every table, so that the figures of one stand under those of the last. */
const COLUMN_WIDTHS = [undefined, '9%', '19%', '27%', '27%'];

function CutTable({ cut, groups, currency }: { cut: Cut; groups: GroupView[]; currency: string }) {
  const { title, heading, place, label = (key) => key } = cut;
  const largest = Math.max(...groups.map(({ net_pnl }) => Math.abs(net_pnl))) || 1;
  const result = ({ net_pnl }: GroupView) => (
    <Group gap="xs" justify="flex-end" wrap="nowrap">
      <Amount value={net_pnl} currency={currency} signed />
      <AmountBar amount={net_pnl} largest={largest} width={48} />
    </Group>
  );
  const expectancy = ({ expectancy_r, expectancy_r_interval: interval }: GroupView) => (
    <>
      {formatR(expectancy_r)} <Hint span>{interval && `(${formatInterval(interval, '', 2)})`}</Hint>
    </>
  );
  return (
    <Panel title={title} flush>
      <DataTable
        folding
        widths={COLUMN_WIDTHS}
        label={heading}
        rows={groups.toSorted((a, b) => (place ? place(a.key) - place(b.key) : b.net_pnl - a.net_pnl))}
        keyOf={({ key }) => key}
        columns={[
          [heading, ({ key }) => label(key)],
          ['Trades', countOf],
          ['Win rate', (group) => <WinRate percent={group.win_rate_percent} interval={group.win_rate_interval} />],
          ['Expectancy', expectancy],
          ['Net P&L', result],
        ]}
      />
    </Panel>
  );
}

type Name = keyof typeof CUTS;

interface Props {
  cuts: Partial<Record<Name, GroupView[]>>;
  currency: string;
  /** Names the exits, where the trades are not the journal's. */
  exitLabel?(reason: string): string;
}

/** A table for each way in which closed trades were grouped, live or backtested. */
export function BreakdownTables({ cuts, currency, exitLabel }: Props) {
  return (
    <Stack gap="sm">
      <SampleKey />
      <SimpleGrid type="container" cols={{ base: 1, '1640px': 2 }} style={{ alignItems: 'start' }}>
        {(Object.keys(CUTS) as Name[]).map((name) => {
          const groups = cuts[name] ?? [];
          const cut = name === 'exit_reason' && exitLabel ? { ...CUTS[name], label: exitLabel } : CUTS[name];
          return groups.length > 0 && <CutTable key={name} cut={cut} groups={groups} currency={currency} />;
        })}
      </SimpleGrid>
    </Stack>
  );
}
