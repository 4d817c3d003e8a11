import { Group, Stack, Text } from '@mantine/core';
import { IconCircleCheck, IconCircleX } from '@tabler/icons-react';
import { forTrader } from '../format/wording';
import { Muted, Strong } from './layout';

interface Check {
  name: string;
  ok: boolean;
  detail: string;
  fix?: string | null;
}

/** `prefix` is the start of every name, and goes without saying here. */
export function CheckList({ checks, prefix = '' }: { checks: Check[]; prefix?: string }) {
  return (
    <Stack component="ul" gap={6} m={0} p={0}>
      {checks.map(({ name, ok, detail, fix }) => {
        const Mark = ok ? IconCircleCheck : IconCircleX;
        return (
          <Group component="li" key={name} gap="xs" wrap="nowrap" align="flex-start">
            <Mark
              size={18}
              role="img"
              aria-label={ok ? 'Passed' : 'Failed'}
              color={ok ? 'var(--cs-up)' : 'var(--cs-down)'}
              style={{ flex: 'none' }}
            />
            <Strong w={130} flex="none">
              {name.slice(prefix.length)}
            </Strong>
            <div>
              <Muted>{forTrader(detail)}</Muted>
              {fix && <Text size="sm">{fix}</Text>}
            </div>
          </Group>
        );
      })}
    </Stack>
  );
}
