import { Button, Group, Stack, Text } from '@mantine/core';
import { IconAlertTriangle, IconCheck } from '@tabler/icons-react';
import type { Check } from '#shared/catalogue/orientation';
import { useAction, useOperation } from '../../kit/api/client';
import { Panel } from '../../kit/components/layout';

function CheckRow({ check: { name, ok, detail, fix } }: { check: Check }) {
  const Mark = ok ? IconCheck : IconAlertTriangle;
  return (
    <Group gap="xs" wrap="nowrap" align="flex-start">
      <Mark size={17} color={ok ? 'var(--cs-up)' : 'var(--cs-down)'} role="img" aria-label={ok ? 'Passed' : 'Failed'} />
      <Text size="sm" fw={600} w={150} flex="none">
        {name}
      </Text>
      <Text size="sm" c="dimmed" flex={1}>
        {detail} {fix}
      </Text>
    </Group>
  );
}

export function HealthPanel() {
  const version = useOperation('get_capabilities', {}, { refresh: 'never' }).data?.version;
  const test = useAction('self_test');
  return (
    <Panel
      title="Health"
      actions={
        <Button variant="default" loading={test.isPending} onClick={() => test.mutate({})}>
          Run the self-test
        </Button>
      }
    >
      <Stack gap={6}>
        {test.data?.checks.map((check) => (
          <CheckRow key={check.name} check={check} />
        ))}
        <Text size="xs" c="dimmed">
          Countersign {version}. The self-test checks the database, the MCP server and each account. It sends no order.
        </Text>
      </Stack>
    </Panel>
  );
}
