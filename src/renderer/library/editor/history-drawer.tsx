import { Accordion, Button, Drawer, Group, Stack, Text } from '@mantine/core';
import { useState } from 'react';
import type { LibraryItem, RevisionSummary } from '#shared/catalogue/library';
import type { ItemKind } from '#shared/library-kinds';
import { useAction, useOperation, usePages } from '../../kit/api/client';
import { Tag } from '../../kit/components/badges';
import { Hint } from '../../kit/components/layout';
import { Paged } from '../../kit/components/paged';
import { Loaded } from '../../kit/components/states';
import { formatTime } from '../../kit/format/times';
import { ContentDiff } from './content-diff';

const CHANGES: Record<RevisionSummary['change'], string> = {
  created: 'Created',
  imported: 'Imported',
  edited: 'Edited',
  restored: 'Restored',
  trashed: 'Moved to the trash',
  recovered: 'Taken out of the trash',
};

interface Props {
  kind: ItemKind;
  item: LibraryItem;
}

function RevisionChanges({ kind, item, revision }: Props & { revision: number }) {
  const { id } = item;
  const after = useOperation('get_library_item', { kind, id, revision }, { refresh: 'never' });
  const before = useOperation(
    'get_library_item',
    { kind, id, revision: Math.max(1, revision - 1) },
    { refresh: 'never' },
  );
  const restore = useAction('restore_library_item');
  return (
    <Stack gap="sm" align="flex-start">
      <Loaded query={after}>
        {(is) => (
          <Loaded query={before}>
            {(was) => <ContentDiff before={revision > 1 ? was.item.content : {}} after={is.item.content} />}
          </Loaded>
        )}
      </Loaded>
      {revision < item.revision && (
        <Button
          variant="default"
          loading={restore.isPending}
          onClick={() => restore.mutate({ kind, id, revision, base_revision: item.revision })}
        >
          Restore revision {revision}
        </Button>
      )}
    </Stack>
  );
}

function Revisions({ kind, item }: Props) {
  const query = usePages('list_library_revisions', { kind, id: item.id, limit: 30 });
  const [open, setOpen] = useState<string | null>(String(item.revision));
  const entry = ({ revision, change, author, at }: RevisionSummary) => (
    <Accordion.Item key={revision} value={String(revision)}>
      <Accordion.Control>
        <Group gap="xs" wrap="nowrap" pr="xs">
          <Text size="sm" flex={1} truncate>
            <b>{revision}.</b> {CHANGES[change]} by {author.name}
          </Text>
          {author.kind === 'agent' && <Tag color="grape">Agent</Tag>}
          <Hint>{formatTime(at)}</Hint>
        </Group>
      </Accordion.Control>
      <Accordion.Panel>
        {open === String(revision) && <RevisionChanges kind={kind} item={item} revision={revision} />}
      </Accordion.Panel>
    </Accordion.Item>
  );
  return (
    <Paged query={query} rowsOf={(page) => page.revisions} empty={null}>
      {(revisions) => (
        <Accordion value={open} onChange={setOpen} transitionDuration={0}>
          {revisions.map(entry)}
        </Accordion>
      )}
    </Paged>
  );
}

export function HistoryDrawer({ opened, onClose, ...props }: Props & { opened: boolean; onClose(): void }) {
  return (
    <Drawer opened={opened} onClose={onClose} size={600} title={`History of ${props.item.name}`}>
      <Revisions {...props} />
    </Drawer>
  );
}
