import { Box, Button, Group, Loader, Stack, Text } from '@mantine/core';
import type { CycleRow, Saw, StepOutcome } from '#shared/catalogue/cycles';
import { FeedBadge, StateTag, StatusBadge } from '../components/badges';
import { Fact } from '../components/field-list';
import { Hint, Quoted, Strong } from '../components/layout';
import { counted, formatPrice, formatShare } from '../format/figures';
import { formatTime } from '../format/times';
import { forTrader } from '../format/wording';

const VERDICTS = {
  hold: ['Hold', 'gray'],
  open: ['Enter', 'indigo'],
  manage: ['Manage', 'cyan'],
  thinking: ['Thinking', 'indigo'],
  failed: ['Failed', 'red'],
  discarded: ['Discarded', 'yellow'],
  decided: ['Decided', 'gray'],
} as const;

const AUTHORITIES: Record<string, string> = { decision: 'You approved it.', mandate: 'Under your mandate.' };

const describeSaw = ({ symbol, bid, ask, digits, bars, trades }: Saw) =>
  [
    `${symbol} ${formatPrice(bid, digits)} / ${formatPrice(ask, digits)}`,
    bars
      .map(({ timeframe, count }) => `${count} ${timeframe}`)
      .join(', ')
      .concat(bars.length ? ' bars' : 'no bars'),
    trades > 0 && counted(trades, 'active trade'),
  ]
    .filter(Boolean)
    .join(' · ');

function describeWake({ next_wake: wake, saw }: CycleRow): string | null {
  if (!wake) return null;
  const price = (level: number) => formatPrice(level, saw?.digits ?? 5);
  return [
    formatTime(wake.at) + (wake.bar_close ? ` (${wake.bar_close} close)` : ''),
    wake.price_above !== null && `above ${price(wake.price_above)}`,
    wake.price_below !== null && `below ${price(wake.price_below)}`,
  ]
    .filter(Boolean)
    .join(', or ');
}

function Outcome({ outcome: { summary, status, reasons, authority, note } }: { outcome: StepOutcome }) {
  return (
    <div>
      <Group gap={6}>
        <Text span inherit fw={500}>
          {summary}
        </Text>
        {status && <StatusBadge status={status} />}
      </Group>
      <Hint>
        {[authority && AUTHORITIES[authority], ...reasons.map(forTrader), note && `Your note: ${note}`]
          .filter(Boolean)
          .join(' ')}
      </Hint>
    </div>
  );
}

export function CycleEntry({ cycle, onOpen }: { cycle: CycleRow; onOpen(): void }) {
  const { saw, reasoning, confidence, playbook, outcomes, problem } = cycle;
  const wake = describeWake(cycle);
  return (
    <Stack component="li" gap={6} px="md" py="sm">
      <Group gap={8} wrap="nowrap">
        <Strong flex="none">{formatTime(cycle.market_time)}</Strong>
        <StateTag look={VERDICTS[cycle.action ?? cycle.status]} />
        {cycle.status === 'thinking' && <Loader size={12} />}
        <Hint flex={1} truncate>
          {forTrader(cycle.woken_by)}
        </Hint>
        <FeedBadge feed={cycle.feed} />
        <Button variant="subtle" size="compact-xs" flex="none" onClick={onOpen}>
          Prompt and answer
        </Button>
      </Group>
      <Box component="dl" className="fields" fz="sm">
        {saw && <Fact label="Saw">{describeSaw(saw)}</Fact>}
        {reasoning !== null && (
          <Fact label="Concluded">
            <Quoted>{reasoning}</Quoted>
            <Hint mt={2}>
              Confidence {formatShare(confidence ?? 0)}
              {playbook && ` · follows ${playbook.name}`}
            </Hint>
          </Fact>
        )}
        {(problem || outcomes.length > 0) && (
          <Fact label="Happened">
            {problem && forTrader(problem)}
            {outcomes.map((outcome, step) => (
              <Outcome key={step} outcome={outcome} />
            ))}
          </Fact>
        )}
        {wake && <Fact label="Wakes">{wake}</Fact>}
      </Box>
    </Stack>
  );
}
