import { Button, Stack } from '@mantine/core';
import { useAction, useOperation } from '../../kit/api/client';
import { CheckList } from '../../kit/components/check-list';
import { Hint, Panel } from '../../kit/components/layout';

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
        {test.data && <CheckList checks={test.data.checks} />}
        <Hint>
          Countersign {version}. The self-test checks the database, the MCP server and each account. It sends no order.
        </Hint>
      </Stack>
    </Panel>
  );
}
