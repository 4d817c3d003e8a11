import { Stack, Text } from '@mantine/core';
import type { UsedRevision } from '#shared/catalogue/cycles';
import { useOperation } from '../../kit/api/client';
import { TextLink } from '../../kit/components/layout';
import { Loaded } from '../../kit/components/states';
import { formatCost, formatLatency, formatTokens } from '../../kit/format/figures';
import { Section, TranscriptView } from '../../kit/model-transcript/transcript-view';
import { itemPath } from '../../library/editor/item-path';

const KINDS: Record<UsedRevision['kind'], string> = {
  session: 'Session',
  data_package: 'Data package',
  playbook: 'Playbook',
  trade_idea: 'Trade idea',
  skill: 'Skill',
  research_report: 'Report',
  learning: 'Learning',
  preparation_package: 'Preparation',
  instrument_profile: 'Instrument profile',
  sentiment_package: 'Sentiment',
};

export function CycleDetail({ cycleId: cycle_id }: { cycleId: string }) {
  const record = useOperation('get_cycle', { cycle_id });
  const texts = useOperation('get_cycle_transcript', { cycle_id });
  return (
    <Stack gap="md">
      <Loaded query={record}>
        {({ cycle: { revisions, attempts } }) => (
          <>
            <Section title="Revisions that it used">
              {revisions.map(({ kind, id, name, revision }) => (
                <Text key={`${kind}/${id}`} size="sm">
                  {KINDS[kind]}: {kind === 'session' ? name : <TextLink href={itemPath(kind, id)}>{name}</TextLink>},
                  revision {revision}
                </Text>
              ))}
            </Section>
            {attempts.length > 0 && (
              <Section title="Model calls">
                {attempts.map((call, order) => (
                  <Text key={order} size="sm" c={call.failure ? 'var(--cs-down)' : undefined}>
                    {[
                      `${call.provider} (${call.model})`,
                      formatLatency(call.latency_ms),
                      `tokens: ${formatTokens(call.input_tokens, call.output_tokens)}`,
                      formatCost(call.cost_usd, call.estimated),
                      call.message,
                    ]
                      .filter(Boolean)
                      .join(' · ')}
                  </Text>
                ))}
              </Section>
            )}
          </>
        )}
      </Loaded>
      <Loaded query={texts}>{({ transcript }) => transcript && <TranscriptView transcript={transcript} />}</Loaded>
    </Stack>
  );
}
