import { Button, Group, Stack, Table, Text } from '@mantine/core';
import type { SuggestionView } from '#shared/catalogue/risk-limits';
import { useAction, useOperation } from '../../kit/api/client';
import { ArmedButton } from '../../kit/components/armed-button';
import { Tag } from '../../kit/components/badges';
import { Panel, Quoted } from '../../kit/components/layout';

function Suggestion({ suggestion: { id, agent, scope, reason, changes } }: { suggestion: SuggestionView }) {
  const { mutate, isPending } = useAction('decide_risk_suggestion');
  const actions = (
    <Group gap="xs">
      <Button variant="default" disabled={isPending} onClick={() => mutate({ suggestion_id: id, decision: 'dismiss' })}>
        Dismiss
      </Button>
      <ArmedButton loading={isPending} onClick={() => mutate({ suggestion_id: id, decision: 'apply' })}>
        Apply
      </ArmedButton>
    </Group>
  );
  return (
    <Panel title={`${agent} suggests changing ${scope}`} actions={actions}>
      <Stack gap="xs">
        {reason && <Quoted>{reason}</Quoted>}
        {changes.length === 0 ? (
          <Text size="sm" c="dimmed">
            The limits already have these values.
          </Text>
        ) : (
          <Table layout="fixed" style={{ whiteSpace: 'normal', overflowWrap: 'anywhere' }}>
            <Table.Thead>
              <Table.Tr>
                {['Limit', 'Before', 'After', 'Effect'].map((heading) => (
                  <Table.Th key={heading}>{heading}</Table.Th>
                ))}
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody>
              {changes.map(({ label, before, after, loosens }) => (
                <Table.Tr key={label}>
                  <Table.Td>{label}</Table.Td>
                  <Table.Td c="dimmed">{before}</Table.Td>
                  <Table.Td fw={600}>{after}</Table.Td>
                  <Table.Td>
                    {loosens ? <Tag color="yellow">May allow more</Tag> : <Tag color="teal">Tighter</Tag>}
                  </Table.Td>
                </Table.Tr>
              ))}
            </Table.Tbody>
          </Table>
        )}
      </Stack>
    </Panel>
  );
}

export function Suggestions() {
  const { data } = useOperation('list_risk_suggestions', {});
  return data?.suggestions.map((suggestion) => <Suggestion key={suggestion.id} suggestion={suggestion} />);
}
