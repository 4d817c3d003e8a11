import { Box, Button, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { LibraryItem } from '../../shared/catalogue/library';
import { useAction, useOperation } from '../api/client';
import { ContentDiff } from './content-diff';

interface NoticeProps {
  tone: 'muted' | 'accent' | 'warn';
  text: string;
  actions: ReactNode;
  children?: ReactNode;
}

function Notice({ tone, text, actions, children }: NoticeProps) {
  return (
    <Box className="panel" bg="var(--cs-canvas)" p="xs" role="status" style={{ borderColor: `var(--cs-${tone})` }}>
      <Stack gap="xs">
        <Group justify="space-between" gap="xs">
          <Text size="sm" flex="1 1 220px" style={{ overflowWrap: 'anywhere' }}>
            {text}
          </Text>
          <Group gap="xs">{actions}</Group>
        </Group>
        {children}
      </Stack>
    </Box>
  );
}

function Choice({ onClick, children }: { onClick(): void; children: string }) {
  return (
    <Button size="compact-xs" variant="default" onClick={onClick}>
      {children}
    </Button>
  );
}

interface ItemProps {
  kind: string;
  item: LibraryItem;
}

export function TrashNotice({ kind, item }: ItemProps) {
  const restore = useAction('restore_library_item');
  return (
    <Notice
      tone="muted"
      text={`${item.updated_by.name} moved this to the trash.`}
      actions={<Choice onClick={() => restore.mutate({ kind, id: item.id })}>Restore</Choice>}
    />
  );
}

/** Offers to undo the newest revision when an agent made it. */
export function AgentNotice({ kind, item, onReview }: ItemProps & { onReview(): void }) {
  const { id, revision, updated_by: author } = item;
  const edited = author.kind === 'agent' && revision > 1;
  const previous = useOperation('get_library_item', edited ? { kind, id, revision: revision - 1 } : null, {
    refresh: 'never',
  });
  const restore = useAction('restore_library_item');
  if (!previous.data) return null;
  const undo = () => restore.mutate({ kind, id, revision: revision - 1, base_revision: revision });
  return (
    <Notice
      tone="accent"
      text={`${author.name}, an agent, made the last change.`}
      actions={
        <>
          <Choice onClick={onReview}>See what changed</Choice>
          <Choice onClick={undo}>Undo</Choice>
        </>
      }
    />
  );
}

interface OvertakenProps {
  item: LibraryItem;
  base: object;
  onKeep(): void;
  onDiscard(): void;
}

export function OvertakenNotice({ item, base, onKeep, onDiscard }: OvertakenProps) {
  return (
    <Notice
      tone="warn"
      text={`${item.updated_by.name} saved the change below while you were editing. If you keep your edits, they win in the fields that you changed, and the rest is taken in.`}
      actions={
        <>
          <Choice onClick={onKeep}>Keep my edits</Choice>
          <Choice onClick={onDiscard}>Take theirs</Choice>
        </>
      }
    >
      <Stack className="panel" p="xs">
        <ContentDiff before={base} after={item.content} />
      </Stack>
    </Notice>
  );
}
