import { Button, Group, Stack } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Strong } from '../../kit/components/layout';

interface Props {
  title: string;
  /** Adds a row, while there is room for one. */
  add?: { label: string; isFull: boolean; run(): void };
  children: ReactNode;
}

export function PlanSection({ title, add, children }: Props) {
  return (
    <Stack role="group" aria-label={title} gap={6}>
      <Group justify="space-between" gap="xs">
        <Strong>{title}</Strong>
        {add && (
          <Button
            size="compact-xs"
            variant="default"
            leftSection={<IconPlus size={12} />}
            disabled={add.isFull}
            onClick={add.run}
          >
            {add.label}
          </Button>
        )}
      </Group>
      {children}
    </Stack>
  );
}
