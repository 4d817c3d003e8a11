import { SimpleGrid, Space, Text } from '@mantine/core';
import { useDeferredValue } from 'react';
import type { Card } from '#shared/catalogue/approvals';
import type { LegView } from '#shared/catalogue/execution';
import { formatLevel } from '#shared/format';
import type { Timeframe } from '#shared/timeframes';
import { useOperation } from '../../kit/api/client';
import type { ChartLevel } from '../../kit/components/chart/series';
import { Stat } from '../../kit/components/figures';
import { LevelChart } from '../../kit/components/level-chart';
import { formatPrice } from '../../kit/format/figures';
import { capitalised } from '../../kit/format/wording';

const CHART_BARS = 56;
const CHART_HEIGHT = 128;
const NO_CANDLES: never[] = [];

interface ChartProps {
  leg: LegView;
  entry: number | null;
  timeframe: Timeframe;
}

function LegChart({ leg, entry, timeframe }: ChartProps) {
  const input = { account_id: leg.account_id, symbol: leg.symbol, timeframe, count: CHART_BARS };
  const candles = useOperation('get_candles', input, { refresh: 'ticks' }).data?.candles ?? NO_CANDLES;
  const oldStop = leg.before?.stop_loss ?? null;
  const levels: ChartLevel[] = [
    { title: leg.price === null ? 'Proposed' : 'Entry', price: entry, tone: 'accent' },
    { title: 'Old stop', price: oldStop === leg.stop_loss ? null : oldStop, tone: 'muted' },
    { title: 'Stop', price: leg.stop_loss, tone: 'down' },
    { title: 'Target', price: leg.take_profit, tone: 'up' },
  ];
  return <LevelChart candles={candles} levels={levels} digits={leg.digits} height={CHART_HEIGHT} />;
}

function Level({ label, leg, field }: { label: string; leg: LegView; field: 'price' | 'stop_loss' | 'take_profit' }) {
  const changes = leg.before && leg.before[field] !== leg[field];
  return (
    <Stat label={label} size="sm" detail={changes && `was ${formatLevel(leg.before?.[field] ?? null, leg.digits)}`}>
      <Text span inherit c={changes ? 'var(--cs-accent)' : undefined}>
        {capitalised(formatLevel(leg[field], leg.digits))}
      </Text>
    </Stat>
  );
}

/** Where the trade sits in the market: a chart with its levels, and the same levels in figures. */
export function CardLevels({ card: { request, quote, chart_timeframe } }: { card: Card }) {
  // The figures are drawn first, since setting up a chart takes longer than the rest of the card.
  const charted = useDeferredValue(true, false);
  // The close of a partly filled order comes after the cancellation of its remainder.
  const leg = request.legs.findLast(({ account_id }) => account_id === request.account_id);
  if (!leg) return null;
  // What is yet to be bought goes at the ask, and what has been bought goes at the bid.
  const atAsk = (leg.side === 'buy') === (leg.before?.pending ?? true);
  const side = atAsk ? 'ask' : 'bid';
  const entry = leg.price ?? request.quotes.proposed?.[side] ?? null;
  // Several orders need the chart's room, so that the buttons stay in sight in a small window.
  const chart = charted ? <LegChart leg={leg} entry={entry} timeframe={chart_timeframe} /> : <Space h={CHART_HEIGHT} />;
  return (
    <>
      {request.legs.length === 1 && chart}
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
