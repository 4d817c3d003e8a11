import { Group, Stack, Text } from '@mantine/core';
import type { Entry, ToolUse } from '#shared/catalogue/copilot';
import { useAction, useOperation } from '../../kit/api/client';
import { YesOrNo } from '../../kit/components/armed-button';
import { MoneyBadge } from '../../kit/components/badges';
import { FieldList } from '../../kit/components/field-list';
import { inWords } from '../../kit/format/wording';

function SessionName({ id }: { id: string }) {
  const session = useOperation('get_session', { session_id: id }).data?.session;
  if (!session) return id;
  return (
    <Group gap={6}>
      {session.name}, {session.symbol}
      <MoneyBadge money={session.money} />
    </Group>
  );
}

/** Shows every argument in full and as it will be sent: this is what the trader is agreeing to. */
export function Question({ entry, tool }: { entry: Entry; tool: ToolUse }) {
  const answer = useAction('answer_copilot');
  const fields = Object.entries(tool.input).map(([name, value]) =>
    name === 'session_id' && typeof value === 'string' && !tool.source
      ? { label: 'Session', value: <SessionName id={value} /> }
      : { label: inWords(name), value: typeof value === 'string' ? value : JSON.stringify(value) },
  );
  return (
    <Stack className="panel" role="group" aria-label="The Copilot asks" p="xs" gap="xs">
      <Text size="sm" c="var(--cs-warn)">
        {entry.text}
      </Text>
      <FieldList fields={fields} />
      <YesOrNo yes="Allow once" no="Decline" onAnswer={(allow) => answer.mutate({ entry_id: entry.id, allow })} />
    </Stack>
  );
}
