import { Group, SimpleGrid, Stack, Text } from '@mantine/core';
import { IconInbox } from '@tabler/icons-react';
import { useState } from 'react';
import type { SignalView, SourceView } from '#shared/catalogue/signals';
import { counted } from '#shared/format';
import { usePages } from '../../kit/api/client';
import { type Look, StateTag, StatusBadge } from '../../kit/components/badges';
import { Hint, Panel, Strong, Verbatim } from '../../kit/components/layout';
import { Paged } from '../../kit/components/paged';
import { Picker } from '../../kit/components/picker';
import { Empty } from '../../kit/components/states';
import { exactTime } from '../../kit/format/times';
import { forTrader } from '../../kit/format/wording';
import { namesById } from '../../kit/state/choices';
import { Reading } from './reading';

const STATUSES: Record<Exclude<SignalView['status'], 'requested'>, Look> = {
  queued: ['Queued', 'indigo'],
  skipped: ['No request', 'gray'],
  refused: ['Refused', 'red'],
};

function Row({ signal }: { signal: SignalView }) {
  const { source_name, received_at, status, repeats, requests, text } = signal;
  return (
    <SimpleGrid component="article" aria-label={`Signal from ${source_name}`} cols={2} spacing="md" px="md" py="sm">
      <Stack gap={4} miw={0}>
        <Group gap="xs">
          <Strong className="wraps">{source_name}</Strong>
          <Hint>
            {exactTime(received_at)}
            {repeats > 0 && ` · sent again ${counted(repeats, 'time')}`}
          </Hint>
          {status !== 'requested' && <StateTag look={STATUSES[status]} />}
        </Group>
        {text && <Verbatim>{text}</Verbatim>}
      </Stack>
      <Stack gap={4} miw={0}>
        <Reading {...signal} />
        {requests.map(({ request_id, status: outcome, summary, reasons }) => (
          <div key={request_id}>
            <Group gap="xs">
              <StatusBadge status={outcome} />
              <Text size="sm">{summary}</Text>
            </Group>
            {reasons.length > 0 && <Hint mt={2}>{forTrader(reasons.map(({ message }) => message).join(' '))}</Hint>}
          </div>
        ))}
      </Stack>
    </SimpleGrid>
  );
}

export function ReceivedPanel({ sources }: { sources: SourceView[] }) {
  const [chosenId, choose] = useState('');
  const source_id = sources.find(({ id }) => id === chosenId)?.id;
  const query = usePages('list_signals', { source_id });
  const options = { all: 'All sources', ...namesById(sources) };
  const filter = (
    <Picker<string> label="Source" width={200} options={options} value={source_id ?? 'all'} onChange={choose} />
  );
  const empty = (
    <Empty icon={IconInbox} title="Nothing has arrived">
      Paste a source’s address into an alert. Each message is listed here, with what became of it.
    </Empty>
  );
  return (
    <Panel title="Received" actions={sources.length > 1 && filter} flush>
      <Paged query={query} rowsOf={(page) => page.signals} empty={empty}>
        {(signals) => (
          <div className="rows">
            {signals.map((signal) => (
              <Row key={signal.id} signal={signal} />
            ))}
          </div>
        )}
      </Paged>
    </Panel>
  );
}
