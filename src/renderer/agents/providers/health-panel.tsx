import { Group } from '@mantine/core';
import type { ProviderView } from '#shared/catalogue/providers';
import { useOperation } from '../../kit/api/client';
import { Tag } from '../../kit/components/badges';
import { DataTable } from '../../kit/components/data-table';
import { Hint, Panel } from '../../kit/components/layout';
import { Segments } from '../../kit/components/picker';
import { Loaded } from '../../kit/components/states';
import { formatCost, formatLatency, formatTokens } from '../../kit/format/figures';
import { formatTime } from '../../kit/format/times';
import { forTrader } from '../../kit/format/wording';
import { useChoice } from '../../kit/state/choices';

export const ESTIMATED = 'counts no tokens, so its cost is an estimate, and budgets are held to that.';

const SPANS = { 1: '24 hours', 7: '7 days', 30: '30 days' };

export function HealthPanel({ providers }: { providers: ProviderView[] }) {
  const span = useChoice<string>('providers.period', SPANS, '7');
  const query = useOperation('get_provider_health', { days: Number(span.value) }, { keepPrevious: true });
  const nameOf = (providerId: string) => providers.find(({ id }) => id === providerId)?.name;

  return (
    <Panel title="Provider Health" actions={<Segments label="Period" {...span} />} flush>
      <Loaded query={query}>
        {({ health }) => (
          <>
            <DataTable
              folding
              label="Calls by provider"
              rows={health}
              keyOf={(row) => row.provider_id}
              columns={[
                [
                  'Provider',
                  (row) => (
                    <Group gap={6} wrap="nowrap">
                      {nameOf(row.provider_id)}
                      {row.last_call_failed && <Tag color="red">Failing</Tag>}
                    </Group>
                  ),
                ],
                ['Calls', (row) => row.calls],
                ['Failures', (row) => row.failures],
                ['Latency', (row) => formatLatency(row.mean_latency_ms)],
                ['Slowest', (row) => formatLatency(row.slowest_ms)],
                ['Tokens', (row) => formatTokens(row.input_tokens, row.output_tokens)],
                ['Cost', (row) => formatCost(row.cost_usd, row.estimated), 'key'],
              ]}
            />
            {health.map(
              ({ provider_id, estimated }) =>
                estimated && (
                  <Hint key={provider_id} px="md" pb="xs">
                    {nameOf(provider_id)} {ESTIMATED}
                  </Hint>
                ),
            )}
            {health.map(
              ({ provider_id, last_failure: failure }) =>
                failure && (
                  <Hint key={provider_id} px="md" pb="xs">
                    Last failure, {formatTime(failure.at)}: {forTrader(failure.message)}
                  </Hint>
                ),
            )}
          </>
        )}
      </Loaded>
    </Panel>
  );
}
