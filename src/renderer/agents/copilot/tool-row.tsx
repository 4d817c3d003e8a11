import { Anchor, Button, Group, Image, Loader, Stack, Text } from '@mantine/core';
import { IconBan, IconCheck, IconHelp, IconX } from '@tabler/icons-react';
import { Link } from 'wouter';
import type { Entry, ToolUse } from '#shared/catalogue/copilot';
import { useAction } from '../../kit/api/client';
import { Hint } from '../../kit/components/layout';
import { forTrader, inWords } from '../../kit/format/wording';
import { itemPath } from '../../library/editor/item-path';
import { Question } from './question';

const MARKS = {
  running: <Loader size={12} aria-label="Running" role="img" />,
  asking: <IconHelp size={14} color="var(--cs-warn)" aria-label="Asking" role="img" />,
  done: <IconCheck size={14} color="var(--cs-up)" aria-label="Done" role="img" />,
  failed: <IconX size={14} color="var(--cs-down)" aria-label="Failed" role="img" />,
  declined: <IconBan size={14} color="var(--cs-muted)" aria-label="Declined" role="img" />,
};

function labelOf({ name, source, input }: ToolUse): string {
  const subject = [input.name, input.symbol, input.timeframe, input.query, input.url]
    .filter((part) => typeof part === 'string')
    .join(' ');
  return `${source ? `${source}: ` : ''}${inWords(name.replace(/^source\d+_/, ''))}${subject && ` · ${subject}`}`;
}

export function ToolRow({ entry, tool }: { entry: Entry; tool: ToolUse }) {
  const undo = useAction('undo_copilot_change');
  const { change } = tool;
  return (
    <Stack gap={4}>
      <Group gap={6} wrap="nowrap" fz="xs">
        <Group flex="none">{MARKS[tool.status]}</Group>
        <Text inherit c="dimmed" truncate flex={1}>
          {labelOf(tool)}
        </Text>
        {change && !change.undone && change.verb !== 'trashed' && (
          <Anchor component={Link} inherit href={itemPath(change.kind, change.id)}>
            Open
          </Anchor>
        )}
        {change && (
          <Button
            variant="subtle"
            size="compact-xs"
            disabled={change.undone}
            onClick={() => undo.mutate({ entry_id: entry.id })}
          >
            {change.undone ? 'Undone' : 'Undo'}
          </Button>
        )}
      </Group>
      {tool.status === 'asking' && <Question entry={entry} tool={tool} />}
      {tool.status === 'failed' && (
        <Hint pl={20} lineClamp={3}>
          {forTrader(entry.text)}
        </Hint>
      )}
      {tool.images.map((image) => (
        <Image key={image} radius="sm" src={`data:image/png;base64,${image}`} alt={labelOf(tool)} />
      ))}
    </Stack>
  );
}
