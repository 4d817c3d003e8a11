import { Group, RingProgress } from '@mantine/core';
import { useInterval } from '@mantine/hooks';
import { useState } from 'react';
import { Strong } from '../../kit/components/layout';

export function Countdown({ from, until }: { from: string; until: string }) {
  const [now, setNow] = useState(Date.now);
  useInterval(() => setNow(Date.now()), 500, { autoInvoke: true });
  const end = Date.parse(until);
  const seconds = Math.max(0, Math.ceil((end - now) / 1000));
  const color = seconds <= 15 ? 'var(--cs-down)' : 'var(--cs-accent)';
  return (
    <Group gap={3} wrap="nowrap" role="timer" aria-label="Time left to decide">
      <RingProgress
        size={20}
        thickness={2.5}
        sections={[{ value: (100 * (end - now)) / (end - Date.parse(from)), color }]}
      />
      <Strong c={seconds <= 15 ? color : undefined}>
        {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, '0')}
      </Strong>
    </Group>
  );
}
