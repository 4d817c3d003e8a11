import { ActionIcon, Box, Button, Fieldset, Group, Stack, Title } from '@mantine/core';
import { getHotkeyHandler, useDisclosure } from '@mantine/hooks';
import { IconArrowLeft } from '@tabler/icons-react';
import { Link, useLocation } from 'wouter';
import type { LibraryItem } from '#shared/catalogue/library';
import { call, queryClient, useTask } from '../../kit/api/client';
import { Hint } from '../../kit/components/layout';
import { Problem } from '../../kit/components/states';
import { formatTime } from '../../kit/format/times';
import { HistoryDrawer } from './history-drawer';
import { ItemMenu } from './item-menu';
import type { LibraryKind } from './kind';
import { AgentNotice, OvertakenNotice, TrashNotice } from './notices';
import { useDraft } from './use-draft';

interface Props<Content> {
  kind: LibraryKind<Content>;
  item: LibraryItem | undefined;
}

export function ItemEditor<Content extends object>({ kind, item }: Props<Content>) {
  const draft = useDraft(kind, item);
  const { form } = draft;
  const [, navigate] = useLocation();
  const [historyOpen, history] = useDisclosure();
  const saving = useTask(
    async (content: Record<string, unknown>) => {
      const target = item && { id: item.id, base_revision: draft.base.revision };
      const saved = await call('save_library_item', { kind: kind.kind, content, ...target });
      queryClient.setQueryData(['get_library_item', { kind: kind.kind, id: saved.item.id }], saved);
      draft.settle(saved.item);
      return saved.item.id;
    },
    { inline: true },
  );
  const overtaken = draft.overtaken && !saving.isPending;
  const canSave = (form.dirty || !item) && !overtaken && !item?.trashed && !saving.isPending;
  const problem = draft.invalid ? 'Not saved. Correct the marked fields.' : !overtaken && saving.error?.message;

  function save() {
    const content = canSave && (draft.validate() as Record<string, unknown> | undefined);
    if (content) saving.mutate(content, { onSuccess: (id) => item || navigate(`/${id}`, { replace: true }) });
  }

  function keep() {
    draft.rebase();
    saving.reset();
  }

  function discard() {
    draft.discard();
    saving.reset();
    if (!item) navigate('/');
  }

  return (
    <Box component="section" aria-label="Editor" onKeyDown={getHotkeyHandler([['mod+S', save]])}>
      <div className="library-bar">
        <Group px="md" py="xs" gap="xs" wrap="nowrap">
          <ActionIcon
            component={Link}
            href="/"
            className="library-back"
            variant="subtle"
            color="gray"
            aria-label="Back to the list"
          >
            <IconArrowLeft size={16} />
          </ActionIcon>
          <Box flex={1} miw={0}>
            <Title order={2} lineClamp={1}>
              {item?.name ?? `New ${kind.noun}`}
            </Title>
            <Hint truncate>
              {item
                ? `Revision ${item.revision} · ${item.updated_by.name} · ${formatTime(item.updated_at)}`
                : 'Not saved yet'}
            </Hint>
          </Box>
          {item && !item.trashed && kind.Actions && (
            <kind.Actions item={item} content={item.content as Content} dirty={form.dirty} />
          )}
          {item && (
            <Button variant="default" onClick={history.open}>
              History
            </Button>
          )}
          {(form.dirty || !item) && (
            <Button variant="default" onClick={discard}>
              Discard
            </Button>
          )}
          <Button
            disabled={!canSave}
            title={overtaken ? 'First choose, above the fields, whose edits to keep' : 'Ctrl+S'}
            onClick={save}
          >
            Save
          </Button>
          {item && <ItemMenu kind={kind.kind} item={item} />}
        </Group>
        {problem && (
          <Box px="md" pb="xs">
            <Problem>{problem}</Problem>
          </Box>
        )}
      </div>
      <Stack p="md" gap="sm">
        {item?.trashed && <TrashNotice kind={kind.kind} item={item} />}
        {item && !item.trashed && overtaken && (
          <OvertakenNotice item={item} base={draft.base.content} onKeep={keep} onDiscard={discard} />
        )}
        {item && !item.trashed && !form.dirty && <AgentNotice kind={kind.kind} item={item} onReview={history.open} />}
        <Fieldset variant="unstyled" disabled={item?.trashed} miw={0}>
          <Stack gap="sm">
            <kind.Editor form={form} item={item} />
          </Stack>
        </Fieldset>
      </Stack>
      {item && <HistoryDrawer kind={kind.kind} item={item} opened={historyOpen} onClose={history.close} />}
    </Box>
  );
}
