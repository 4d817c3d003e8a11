import { Group, Progress, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Hint, Strong } from '../../kit/components/layout';

interface Props {
  label: string;
  figure: ReactNode;
  detail?: ReactNode;
  /** From 0 to 1. */
  share: number;
  /** A further share that is not spent yet and could be. */
  atRisk?: number;
  /** Whether a full gauge is good news. */
  goal?: boolean;
}

const asPercent = (share: number) => Math.max(0, Math.min(100, share * 100));

export function Gauge({ label, figure, detail, share, atRisk = 0, goal = false }: Props) {
  const used = asPercent(share);
  const color = goal ? 'indigo.5' : used < 50 ? 'teal' : used < 80 ? 'yellow' : 'red';
  return (
    <Stack gap={4} role="group" aria-label={label}>
      <Group justify="space-between" gap="xs" wrap="nowrap">
        <Text size="sm">{label}</Text>
        <Strong ta="right">{figure}</Strong>
      </Group>
      <Progress.Root size={8}>
        <Progress.Section value={used} color={color} aria-label={`${label}: ${goal ? 'reached' : 'used'}`} />
        {atRisk > 0 && (
          <Progress.Section
            value={Math.min(100 - used, asPercent(atRisk))}
            color="gray.6"
            striped
            aria-label={`${label}: at risk in open trades`}
          />
        )}
      </Progress.Root>
      {detail && <Hint>{detail}</Hint>}
    </Stack>
  );
}

/** Columns that follow the room beside the dock, not the window's width. */
export function Columns({ least, children }: { least: number; children: ReactNode }) {
  const gridTemplateColumns = `repeat(auto-fill, minmax(${least}px, 1fr))`;
  return <div style={{ display: 'grid', gridTemplateColumns, gap: '16px 24px', alignItems: 'start' }}>{children}</div>;
}
