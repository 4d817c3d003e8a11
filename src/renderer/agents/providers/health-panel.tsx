import { Group, SegmentedControl, Table, Text } from '@mantine/core';
import { useState } from 'react';
import type { ProviderView } from '#shared/catalogue/providers';
import { useOperation } from '../../kit/api/client';
import { Tag } from '../../kit/components/badges';
import { Panel } from '../../kit/components/layout';
import { Loaded } from '../../kit/components/states';
import { formatTime } from '../../kit/format/times';
import { ESTIMATED, formatCost, formatLatency, formatTokens } from './model-figures';

const SPANS = [
  { value: 1, label: '24 hours' },
  { value: 7, label: '7 days' },
  { value: 30, label: '30 days' },
];

const HEADINGS = ['Calls', 'Failures', 'Latency', 'Slowest', 'Tokens', 'Cost'];

export function HealthPanel({ providers }: { providers: ProviderView[] }) {
  const [days, setDays] = useState(7);
  const query = useOperation('get_provider_health', { days }, { keepPrevious: true });
  const nameOf = (providerId: string) => providers.find(({ id }) => id === providerId)?.name;
  const span = <SegmentedControl size="xs" aria-label="Period" data={SPANS} value={days} onChange={setDays} />;
  return (
    <Panel title="Provider Health" actions={span} flush>
      <Loaded query={query}>
        {({ health }) => (
          <>
            <Table.ScrollContainer minWidth={0} type="native">
              <Table horizontalSpacing="md">
                <Table.Thead>
                  <Table.Tr>
                    <Table.Th>Provider</Table.Th>
                    {HEADINGS.map((heading) => (
                      <Table.Th key={heading} ta="right" pl={0}>
                        {heading}
                      </Table.Th>
                    ))}
                  </Table.Tr>
                </Table.Thead>
                <Table.Tbody>
                  {health.map((row) => (
                    <Table.Tr key={row.provider_id}>
                      <Table.Td>
                        <Group gap={6} wrap="nowrap">
                          {nameOf(row.provider_id)}
                          {row.last_call_failed && <Tag color="red">Failing</Tag>}
                        </Group>
                      </Table.Td>
                      {[
                        row.calls,
                        row.failures,
                        formatLatency(row.mean_latency_ms),
                        formatLatency(row.slowest_ms),
                        formatTokens(row.input_tokens, row.output_tokens),
                        formatCost(row.cost_usd, row.estimated),
                      ].map((cell, column) => (
                        <Table.Td key={HEADINGS[column]} ta="right" pl={0}>
                          {cell}
                        </Table.Td>
                      ))}
                    </Table.Tr>
                  ))}
                </Table.Tbody>
              </Table>
            </Table.ScrollContainer>
            {health.map(
              ({ provider_id, estimated }) =>
                estimated && (
                  <Text key={provider_id} size="xs" c="dimmed" px="md" pb="xs">
                    {nameOf(provider_id)} {ESTIMATED}
                  </Text>
                ),
            )}
            {health.map(
              ({ provider_id, last_failure: failure }) =>
                failure && (
                  <Text key={provider_id} size="xs" c="dimmed" px="md" pb="xs">
                    Last failure, {formatTime(failure.at)}: {failure.message}
                  </Text>
                ),
            )}
          </>
        )}
      </Loaded>
    </Panel>
  );
}
