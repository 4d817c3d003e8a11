import { ActionIcon, Menu, ScrollArea, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconHistory, IconPlus, IconTrash } from '@tabler/icons-react';
import { call, useOperation } from '../../kit/api/client';
import { ConfirmDialog } from '../../kit/components/confirm-dialog';
import { IconButton } from '../../kit/components/icon-button';
import { Hint } from '../../kit/components/layout';
import { formatTime } from '../../kit/format/times';
import { showConversation } from './chat-state';

export function ConversationMenu({ conversationId }: { conversationId: string | null }) {
  const conversations = useOperation('list_conversations', {}).data?.conversations ?? [];
  const [asking, question] = useDisclosure();
  if (conversations.length === 0) return null;

  return (
    <>
      <IconButton label="New conversation" icon={IconPlus} onClick={() => showConversation(null)} />
      <Menu width={320} position="bottom-end">
        <Menu.Target>
          <ActionIcon variant="subtle" color="gray" aria-label="Saved conversations">
            <IconHistory size={16} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <ScrollArea.Autosize mah={360}>
            {conversations.map(({ id, title, updated_at }) => (
              <Menu.Item key={id} onClick={() => showConversation(id)}>
                <Text size="sm" fw={id === conversationId ? 700 : 400} lineClamp={1}>
                  {title}
                </Text>
                <Hint>{formatTime(updated_at)}</Hint>
              </Menu.Item>
            ))}
          </ScrollArea.Autosize>
          {conversationId && (
            <Menu.Item c="var(--cs-down)" leftSection={<IconTrash size={14} />} onClick={question.open}>
              Delete this conversation
            </Menu.Item>
          )}
        </Menu.Dropdown>
      </Menu>
      {conversationId && (
        <ConfirmDialog
          opened={asking}
          title="Delete this conversation?"
          confirm="Delete"
          run={() =>
            call('delete_conversation', { conversation_id: conversationId }).then(() => showConversation(null))
          }
          onClose={question.close}
        >
          What the Copilot made or traded in it stays.
        </ConfirmDialog>
      )}
    </>
  );
}
