import { ActionIcon, Box, Group, Stack, Text, ThemeIcon, Tooltip } from '@mantine/core';
import {
  type Icon,
  IconArrowsExchange,
  IconBell,
  IconInfoCircle,
  IconReport,
  IconShield,
  IconSignature,
} from '@tabler/icons-react';
import type { MessageView } from '#shared/catalogue/messages';
import { useAction } from '../../kit/api/client';
import { Tag } from '../../kit/components/badges';
import { Hint, Muted, QuotedInBrief } from '../../kit/components/layout';
import { formatTime } from '../../kit/format/times';
import { forTrader } from '../../kit/format/wording';
import { MessageActions } from './message-actions';

export const CATEGORIES: Record<MessageView['category'], { label: string; icon: Icon }> = {
  approval: { label: 'Approvals', icon: IconSignature },
  trade: { label: 'Trades', icon: IconArrowsExchange },
  risk: { label: 'Risk', icon: IconShield },
  alert: { label: 'Alerts', icon: IconBell },
  report: { label: 'Reports', icon: IconReport },
  system: { label: 'System', icon: IconInfoCircle },
};

const COLOURS = { info: 'gray', warning: 'yellow', critical: 'red' };

export function MessageRow({ message }: { message: MessageView }) {
  const markRead = useAction('mark_messages_read');
  const { icon: Picture } = CATEGORIES[message.category];
  // Its body is the preview as first made, and its action shows the present one.
  const isLiveCard = message.action?.kind === 'decide_request' && !message.resolution;
  return (
    <Group align="flex-start" wrap="nowrap" gap="sm" px="md" py="sm">
      <ThemeIcon variant="light" color={COLOURS[message.severity]} radius="xl">
        <Picture size={16} stroke={1.7} />
      </ThemeIcon>
      <Stack gap={3} flex={1} miw={0}>
        <Group gap={8}>
          <Text size="sm" fw={message.read ? 500 : 700}>
            {message.title}
          </Text>
          {message.severity === 'critical' && <Tag color="red">Critical</Tag>}
          {message.resolution && <Tag color="gray">{message.resolution}</Tag>}
        </Group>
        {!isLiveCard && <Muted style={{ whiteSpace: 'pre-line' }}>{forTrader(message.body)}</Muted>}
        {message.quoted && <QuotedInBrief>{message.quoted}</QuotedInBrief>}
        {message.action && !message.resolution && <MessageActions action={message.action} />}
      </Stack>
      <Hint lh="22px">{formatTime(message.created_at)}</Hint>
      <Box w={22} flex="none">
        {!message.read && (
          <Tooltip label="Mark as read">
            <ActionIcon
              size="sm"
              variant="subtle"
              aria-label="Mark as read"
              onClick={() => markRead.mutate({ message_ids: [message.id] })}
            >
              <Box w={8} h={8} bdrs="xl" bg="var(--cs-accent)" />
            </ActionIcon>
          </Tooltip>
        )}
      </Box>
    </Group>
  );
}
