import { ScrollArea, SimpleGrid, Space, Text } from '@mantine/core';
import { useDeferredValue } from 'react';
import type { Card } from '../../shared/catalogue/approvals';
import type { LegView } from '../../shared/catalogue/execution';
import type { Timeframe } from '../../shared/timeframes';
import { formatLots } from '../../shared/units';
import { useOperation } from '../api/client';
import { SideLabel } from '../components/badges';
import { formatPrice, Stat } from '../components/figures';
import { type ChartLevel, LevelChart } from '../components/level-chart';
import { isCopied } from './card-accounts';

const CHART_BARS = 56;
const CHART_HEIGHT = 128;
/** Makes room for the list of accounts, so that the buttons stay in sight in a small window. */
const COPIED_CHART_HEIGHT = 84;
const NO_CANDLES: never[] = [];

interface ChartProps {
  leg: LegView;
  entry: number | null;
  timeframe: Timeframe;
  height: number;
}

function LegChart({ leg, entry, timeframe, height }: ChartProps) {
  const input = { account_id: leg.account_id, symbol: leg.symbol, timeframe, count: CHART_BARS };
  const candles = useOperation('get_candles', input, { refresh: 'ticks' }).data?.candles ?? NO_CANDLES;
  const oldStop = leg.before?.stop_loss ?? null;
  const levels: ChartLevel[] = [
    { title: leg.price === null ? 'Proposed' : 'Entry', price: entry, tone: 'accent' },
    { title: 'Old stop', price: oldStop === leg.stop_loss ? null : oldStop, tone: 'muted' },
    { title: 'Stop', price: leg.stop_loss, tone: 'down' },
    { title: 'Target', price: leg.take_profit, tone: 'up' },
  ];
  return <LevelChart candles={candles} levels={levels} digits={leg.digits} height={height} />;
}

function Level({ label, leg, field }: { label: string; leg: LegView; field: 'price' | 'stop_loss' | 'take_profit' }) {
  const changes = leg.before && leg.before[field] !== leg[field];
  return (
    <Stat label={label} size="sm" detail={changes && `was ${leg.before?.[field]?.toFixed(leg.digits) ?? 'none'}`}>
      <Text span inherit c={changes ? 'var(--cs-accent)' : undefined}>
        {leg[field]?.toFixed(leg.digits) ?? 'None'}
      </Text>
    </Stat>
  );
}

function LegList({ legs }: { legs: LegView[] }) {
  return (
    <ScrollArea.Autosize mah={CHART_HEIGHT} type="auto">
      {legs.map((leg) => (
        <Text key={leg.trade_id} size="sm">
          <SideLabel side={leg.side} /> {formatLots(leg.volume)} {leg.symbol} at {formatPrice(leg.price, leg.digits)}
        </Text>
      ))}
    </ScrollArea.Autosize>
  );
}

/** Where the trade sits in the market: a chart with its levels, and the same levels in figures. */
export function CardLevels({ card: { request, quote, chart_timeframe } }: { card: Card }) {
  // The figures are drawn first, since setting up a chart takes longer than the rest of the card.
  const charted = useDeferredValue(true, false);
  const [leg] = request.legs;
  if (!leg) return null;
  if (request.action.endsWith('_all')) return <LegList legs={request.legs} />;
  const atAsk = (leg.side === 'buy') === (leg.kind === 'open' || leg.order_type !== 'market');
  const side = atAsk ? 'ask' : 'bid';
  const entry = leg.price ?? request.quotes.proposed?.[side] ?? null;
  const height = isCopied(request.legs) ? COPIED_CHART_HEIGHT : CHART_HEIGHT;
  return (
    <>
      {charted ? (
        <LegChart leg={leg} entry={entry} timeframe={chart_timeframe} height={height} />
      ) : (
        <Space h={height} />
      )}
      <SimpleGrid cols={4} spacing={6}>
        <Stat label={atAsk ? 'Ask now' : 'Bid now'} size="sm">
          {formatPrice(quote?.[side] ?? null, leg.digits)}
        </Stat>
        {leg.price === null ? (
          <Stat label="Entry" size="sm">
            Market
          </Stat>
        ) : (
          <Level label="Entry" leg={leg} field="price" />
        )}
        <Level label="Stop" leg={leg} field="stop_loss" />
        <Level label="Target" leg={leg} field="take_profit" />
      </SimpleGrid>
    </>
  );
}
