import { Button, Group, Progress, Stack, TextInput } from '@mantine/core';
import { IconPlayerPause, IconPlayerPlay, IconPlayerTrackNext } from '@tabler/icons-react';
import type { Output } from '#shared/catalogue';
import { DAY_MS } from '#shared/units';
import { call, useAction, useOperation } from '../../kit/api/client';
import { Stat } from '../../kit/components/figures';
import { Muted, Panel } from '../../kit/components/layout';
import { NumberField } from '../../kit/components/number-field';
import { ChoiceField } from '../../kit/components/picker';
import { Loaded } from '../../kit/components/states';
import { numberOf, type Typed } from '../../kit/format/numbers';
import { toUtcField, utcTime } from '../../kit/format/times';
import { Form, Submit } from '../../kit/forms/form';
import { useForm } from '../../kit/forms/use-form';
import type { Series } from './series';

type Replay = Output<'start_replay'>['replay'];
type Span = { first: number; last: number };

const SPEEDS: Record<number, string> = {
  1: 'Real time',
  10: '10 seconds a second',
  60: '1 minute a second',
  300: '5 minutes a second',
  900: '15 minutes a second',
  3600: '1 hour a second',
  86400: '1 day a second',
};

/** Leaves some bars before the start, for charts and indicators. */
const LEAD_IN_SHARE = 0.1;

/** The start of a week where the history has room for it, so that a replay does not open on a Friday night. */
function usualStart({ first, last }: Span): number {
  const ledIn = first + (last - first) * LEAD_IN_SHARE;
  const midnight = Math.ceil(ledIn / DAY_MS) * DAY_MS;
  const monday = midnight + ((8 - new Date(midnight).getUTCDay()) % 7) * DAY_MS;
  return monday < (first + last) / 2 ? monday : ledIn;
}

function SpeedSelect({ value, onChange }: { value: number; onChange(speed: number): void }) {
  return (
    <ChoiceField<string>
      label="Speed"
      size="xs"
      w={170}
      options={{ [value]: `${value} seconds a second`, ...SPEEDS }}
      value={String(value)}
      onChange={(speed) => onChange(Number(speed))}
    />
  );
}

function StartForm({ first, last }: Span) {
  const form = useForm({
    initial: { from: toUtcField(usualStart({ first, last })), speed: 60, slippage_points: 0 as Typed },
    save: ({ from, speed, slippage_points }) =>
      call('start_replay', { from: `${from}:00Z`, speed, paused: true, slippage_points: numberOf(slippage_points) }),
  });
  return (
    <Form form={form}>
      <Muted>
        Each practice account trades on these bars instead of the simulated market, and agents see nothing that lies
        ahead. A replay starts paused, and is a run of its own with a fresh balance.
      </Muted>
      <Group align="flex-end" gap="sm">
        <TextInput
          label="Start (UTC)"
          type="datetime-local"
          size="xs"
          min={toUtcField(first)}
          max={toUtcField(last)}
          {...form.getInputProps('from')}
        />
        <SpeedSelect value={form.values.speed} onChange={(speed) => form.setValues({ speed })} />
        <NumberField
          label="Slippage (points)"
          size="xs"
          w={120}
          decimals={0}
          {...form.getInputProps('slippage_points')}
        />
        <Submit form={form} disabled={!form.values.from}>
          Start the replay
        </Submit>
      </Group>
    </Form>
  );
}

function Controls({ replay: { market_time, speed, paused, finished }, first, last }: Span & { replay: Replay }) {
  const update = useAction('update_replay');
  const step = useAction('step_replay', { repeatable: true });
  const stop = useAction('stop_replay');
  const played = (Date.parse(market_time) - first) / Math.max(1, last - first);
  return (
    <Stack gap="sm">
      <Stat label="Market time (UTC)" size="lg" detail={finished && 'The history has ended.'}>
        {utcTime(market_time)}
      </Stat>
      <Progress size="sm" value={Math.min(1, played) * 100} aria-label="Place in the history" />
      <Group align="flex-end" gap="xs">
        <Button
          w={90}
          disabled={finished}
          leftSection={paused ? <IconPlayerPlay size={14} /> : <IconPlayerPause size={14} />}
          onClick={() => update.mutate({ paused: !paused })}
        >
          {paused ? 'Play' : 'Pause'}
        </Button>
        <Button
          variant="default"
          disabled={finished}
          leftSection={<IconPlayerTrackNext size={14} />}
          onClick={() => step.mutate({})}
        >
          Step one bar
        </Button>
        <SpeedSelect value={speed} onChange={(chosen) => update.mutate({ speed: chosen })} />
        <Button variant="default" ml="auto" onClick={() => stop.mutate({})}>
          Stop the replay
        </Button>
      </Group>
    </Stack>
  );
}

export function ReplayPanel({ history }: { history: Series[] }) {
  const span = {
    first: Math.min(...history.map(({ from }) => Date.parse(from))),
    last: Math.max(...history.map(({ to }) => Date.parse(to))),
  };
  return (
    <Panel title="Replay">
      <Loaded query={useOperation('get_replay', {}, { refresh: 'ticks' })}>
        {({ replay }) => (replay ? <Controls replay={replay} {...span} /> : <StartForm {...span} />)}
      </Loaded>
    </Panel>
  );
}
