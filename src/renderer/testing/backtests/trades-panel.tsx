import { Anchor, Stack, Table, Text } from '@mantine/core';
import { IconListDetails } from '@tabler/icons-react';
import { useRef, useState } from 'react';
import type { BacktestView } from '#shared/catalogue/backtests';
import { formatLots } from '#shared/units';
import { useOperation, usePages } from '../../kit/api/client';
import { SideLabel } from '../../kit/components/badges';
import { Amount, formatPrice } from '../../kit/components/figures';
import { Panel, Quoted } from '../../kit/components/layout';
import type { ChartLevel } from '../../kit/components/level-chart';
import { formatR } from '../../kit/components/performance-figures';
import { Empty, Loaded, ShowMore } from '../../kit/components/states';
import { TradeChart } from '../../kit/components/trade-chart';

const ENDINGS: Record<string, string> = {
  stop_loss: 'Stop',
  take_profit: 'Target',
  stop_out: 'Stop-out',
  protection: 'Protection',
  end_of_test: 'End of test',
};
const NUMBERS = ['Lots', 'Entry', 'Exit', 'R', 'Net'];

const minuteOf = (iso: string) => iso.slice(0, 16).replace('T', ' ');

function Chart({ backtest, number }: { backtest: BacktestView; number: number }) {
  const wish = { backtest_id: backtest.id, trade_number: number };
  const query = useOperation('get_backtest_chart', wish, { refresh: 'never', keepPrevious: true });
  return (
    <Loaded query={query}>
      {({ candles, trades }) => {
        const trade = trades.find((near) => near.number === number);
        const levels: ChartLevel[] = [
          { title: 'Entry', price: trade?.entry_price ?? null, tone: 'accent' },
          { title: 'Stop', price: trade?.stop_loss ?? null, tone: 'down' },
          { title: 'Target', price: trade?.take_profit ?? null, tone: 'up' },
        ];
        return (
          <Stack gap="xs">
            <TradeChart
              label={`Trades around number ${number}`}
              candles={candles}
              trades={trades}
              levels={levels}
              digits={backtest.settings.digits}
              height={280}
            />
            {trade?.note && <Quoted>{trade.note}</Quoted>}
          </Stack>
        );
      }}
    </Loaded>
  );
}

export function TradesPanel({ backtest }: { backtest: BacktestView }) {
  const query = usePages('list_backtest_trades', { backtest_id: backtest.id, limit: 50 }, { refresh: 'never' });
  const [chosen, setChosen] = useState(1);
  const top = useRef<HTMLDivElement>(null);
  const { digits, tester } = backtest.settings;
  if (backtest.score?.trades === 0) {
    return (
      <Empty icon={IconListDetails} title="It made no trades">
        {tester ? 'Check the expert’s inputs' : 'Look under Overview for skipped orders'}, or test a longer period.
      </Empty>
    );
  }

  function choose(number: number) {
    setChosen(number);
    top.current?.scrollIntoView({ block: 'start' });
  }

  return (
    <Stack gap="md" ref={top} style={{ scrollMarginTop: 70 }}>
      {!tester && (
        <Panel title={`Around trade ${chosen}`}>
          <Chart backtest={backtest} number={chosen} />
        </Panel>
      )}
      <Panel title="All trades" flush>
        <Loaded query={query}>
          {({ pages }) => (
            <Table horizontalSpacing={8}>
              <Table.Thead>
                <Table.Tr>
                  <Table.Th pl="md">No.</Table.Th>
                  <Table.Th>Opened ({tester ? 'broker’s time' : 'UTC'})</Table.Th>
                  <Table.Th>Closed</Table.Th>
                  <Table.Th>Side</Table.Th>
                  <Table.Th>Closed by</Table.Th>
                  {tester && <Table.Th>Comment</Table.Th>}
                  {NUMBERS.map((name) => (
                    <Table.Th key={name} ta="right" pr={name === 'Net' ? 'md' : undefined}>
                      {name}
                    </Table.Th>
                  ))}
                </Table.Tr>
              </Table.Thead>
              <Table.Tbody>
                {pages
                  .flatMap(({ trades }) => trades)
                  .map((trade) => (
                    <Table.Tr
                      key={trade.number}
                      bg={!tester && trade.number === chosen ? 'var(--mantine-color-default-hover)' : undefined}
                    >
                      <Table.Td pl="md" c="dimmed">
                        {trade.number}
                      </Table.Td>
                      <Table.Td>
                        {tester ? (
                          minuteOf(trade.opened_at)
                        ) : (
                          <Anchor component="button" size="sm" onClick={() => choose(trade.number)}>
                            {minuteOf(trade.opened_at)}
                          </Anchor>
                        )}
                      </Table.Td>
                      <Table.Td>{minuteOf(trade.closed_at)}</Table.Td>
                      <Table.Td>
                        <SideLabel side={trade.side} />
                      </Table.Td>
                      <Table.Td>
                        <Text inherit>{ENDINGS[trade.close_reason] ?? 'Signal'}</Text>
                      </Table.Td>
                      {tester && (
                        <Table.Td>
                          <Text inherit truncate maw={140} title={trade.note}>
                            {trade.note}
                          </Text>
                        </Table.Td>
                      )}
                      <Table.Td ta="right">{formatLots(trade.volume)}</Table.Td>
                      <Table.Td ta="right">{formatPrice(trade.entry_price, digits)}</Table.Td>
                      <Table.Td ta="right">{formatPrice(trade.exit_price, digits)}</Table.Td>
                      <Table.Td ta="right">{formatR(trade.r_multiple)}</Table.Td>
                      <Table.Td ta="right" pr="md">
                        <Amount value={trade.net_pnl} currency={backtest.currency} signed />
                      </Table.Td>
                    </Table.Tr>
                  ))}
              </Table.Tbody>
            </Table>
          )}
        </Loaded>
        <ShowMore query={query} />
      </Panel>
    </Stack>
  );
}
