import { Box, Button, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { LibraryItem } from '#shared/catalogue/library';
import type { ItemKind } from '#shared/library-kinds';
import { useAction, useOperation } from '../../kit/api/client';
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
          <Text size="sm" flex="1 1 220px" className="wraps">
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
  kind: ItemKind;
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

/** Offers to undo the newest revisions when agents made them, since an agent often edits in several calls. */
export function AgentNotice({ kind, item, onReview }: ItemProps & { onReview(): void }) {
  const { id, revision, updated_by: author } = item;
  const edited = author.kind === 'agent' && revision > 1;
  const history = useOperation('list_library_revisions', edited ? { kind, id, limit: 200 } : null).data?.revisions;
  const restore = useAction('restore_library_item');
  const before = history?.find((entry) => entry.author.kind !== 'agent') ?? history?.at(-1);
  if (!before || history?.[0]?.revision !== revision) return null;
  const count = revision - before.revision;
  const undo = () => restore.mutate({ kind, id, revision: before.revision, base_revision: revision });
  const alone = history.slice(0, count).every((entry) => entry.author.name === author.name);
  return (
    <Notice
      tone="accent"
      text={`${alone ? `${author.name}, an agent,` : 'Agents'} made the last ${count > 1 ? `${count} changes` : 'change'}.`}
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
