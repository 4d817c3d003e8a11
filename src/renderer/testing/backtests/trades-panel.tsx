import { Anchor, Stack, Text } from '@mantine/core';
import { IconListDetails } from '@tabler/icons-react';
import { useRef, useState } from 'react';
import type { Output } from '#shared/catalogue';
import type { BacktestView } from '#shared/catalogue/backtests';
import { formatVolume } from '#shared/volumes';
import { useOperation, usePages } from '../../kit/api/client';
import { SideLabel } from '../../kit/components/badges';
import { StillDrawings } from '../../kit/components/chart/drawings';
import type { ChartLevel } from '../../kit/components/chart/series';
import { type Column, DataTable } from '../../kit/components/data-table';
import { Amount } from '../../kit/components/figures';
import { Panel, Quoted, Strong } from '../../kit/components/layout';
import { Paged } from '../../kit/components/paged';
import { Empty, Loaded } from '../../kit/components/states';
import { TradeChart } from '../../kit/components/trade-chart';
import { formatPrice, formatR } from '../../kit/format/figures';
import { utcTime } from '../../kit/format/times';
import { capitalised } from '../../kit/format/wording';
import { clockOf, endingOf, ranElsewhere } from './wording';

type Trade = Output<'list_backtest_trades'>['trades'][number];

const settingsOf = ({ settings }: BacktestView, symbol: string) =>
  settings.basket?.find((own) => own.symbol === symbol) ?? settings;

function Chart({ backtest, number }: { backtest: BacktestView; number: number }) {
  const wish = { backtest_id: backtest.id, trade_number: number };
  const query = useOperation('get_backtest_chart', wish, { refresh: 'never', keepPrevious: true });
  const source = backtest.coverage?.source;
  const feed = !source || source === 'history' ? 'replay' : source;
  return (
    <Loaded query={query}>
      {({ candles, trades }) => {
        const trade = trades.find((near) => near.number === number);
        const symbol = trade?.symbol ?? backtest.symbol;
        const { digits } = settingsOf(backtest, symbol);
        const levels: ChartLevel[] = [
          { title: 'Entry', price: trade?.entry_price ?? null, tone: 'accent' },
          { title: 'Stop', price: trade?.stop_loss ?? null, tone: 'down' },
          { title: 'Target', price: trade?.take_profit ?? null, tone: 'up' },
        ];
        return (
          <Stack gap="xs">
            {backtest.settings.basket && <Strong>{symbol}</Strong>}
            <TradeChart
              label={`Trades around number ${number}`}
              candles={candles}
              trades={trades}
              levels={levels}
              digits={digits}
              height={280}
            >
              {source && <StillDrawings market={{ feed, symbol }} digits={digits} />}
            </TradeChart>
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
  const { analyzer, basket } = backtest.settings;
  const tester = ranElsewhere(backtest);
  const empty = (
    <Empty icon={IconListDetails} title="It made no trades">
      {tester ? 'Check its inputs' : 'Look under Overview for skipped orders'}, or test a longer period.
    </Empty>
  );
  if (backtest.score?.trades === 0) return empty;

  function choose(number: number) {
    setChosen(number);
    top.current?.scrollIntoView({ block: 'start' });
  }

  const opened = ({ number, opened_at }: Trade) => (
    <>
      <Text span inherit c="dimmed" mr="xs">
        {number}
      </Text>
      {tester ? (
        utcTime(opened_at)
      ) : (
        <Anchor component="button" size="sm" onClick={() => choose(number)}>
          {utcTime(opened_at)}
        </Anchor>
      )}
    </>
  );
  const comment: Column<Trade> = [
    'Comment',
    ({ note }) => (
      <Text inherit truncate maw={140} title={note}>
        {note}
      </Text>
    ),
    'text',
  ];
  const unitOf = (symbol: string) => (settingsOf(backtest, symbol).tick_size || analyzer ? 'contracts' : 'lots');
  const unit = unitOf(backtest.symbol);
  const isMixed = backtest.other_symbols.some((symbol) => unitOf(symbol) !== unit);
  const price = (value: number, { symbol }: Trade) => formatPrice(value, settingsOf(backtest, symbol).digits);
  const market: Column<Trade> = ['Symbol', (trade) => trade.symbol, 'text'];
  const columns: Column<Trade>[] = [
    [`Opened (${clockOf(backtest)})`, opened],
    ['Closed', (trade) => utcTime(trade.closed_at), 'text'],
    ...(basket ? [market] : []),
    ['Side', (trade) => <SideLabel side={trade.side} />, 'text'],
    ['Closed by', (trade) => endingOf(trade.time_stop ? 'time_stop' : trade.close_reason), 'text'],
    ...(tester ? [comment] : []),
    [isMixed ? 'Size' : capitalised(unit), (trade) => formatVolume(trade.volume, unitOf(trade.symbol))],
    ['Entry', (trade) => price(trade.entry_price, trade)],
    ['Exit', (trade) => price(trade.exit_price, trade)],
    ['R', (trade) => formatR(trade.r_multiple)],
    ['Net', (trade) => <Amount value={trade.net_pnl} currency={backtest.currency} signed />, 'key'],
  ];
  return (
    <Stack gap="md" ref={top} style={{ scrollMarginTop: 70 }}>
      {!tester && (
        <Panel title={`Around trade ${chosen}`}>
          <Chart backtest={backtest} number={chosen} />
        </Panel>
      )}
      <Panel title="All trades" flush>
        <Paged query={query} rowsOf={(page) => page.trades} empty={empty}>
          {(trades) => (
            <DataTable
              folding
              label="Trades"
              rows={trades}
              keyOf={({ number }) => number}
              columns={columns}
              isCurrent={({ number }) => !tester && number === chosen}
            />
          )}
        </Paged>
      </Panel>
    </Stack>
  );
}
