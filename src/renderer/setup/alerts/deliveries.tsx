import { Box, Button, Group, Text } from '@mantine/core';
import { IconSend } from '@tabler/icons-react';
import { Link } from 'wouter';
import type { DeliveryView } from '#shared/catalogue/alerts';
import { usePages } from '../../kit/api/client';
import { Tag } from '../../kit/components/badges';
import { Empty, Loaded } from '../../kit/components/states';
import { VirtualRows } from '../../kit/components/virtual-rows';
import { formatTime } from '../../kit/format/times';
import { CHANNEL_NAMES } from './channel-panel';

const STATUSES = {
  pending: ['Waiting', 'yellow'],
  sent: ['Sent', 'teal'],
  failed: ['Refused', 'red'],
  dropped: ['Dropped', 'gray'],
} as const;

function Row({ title, service, status, attempts, problem, created_at }: DeliveryView) {
  const [label, colour] = STATUSES[status];
  return (
    <Group px="md" py="xs" wrap="nowrap" align="flex-start">
      <Box flex={1} miw={0}>
        <Text size="sm" truncate>
          {title}
        </Text>
        <Text size="xs" c="dimmed">
          {CHANNEL_NAMES[service]}, {formatTime(created_at)}. {attempts > 1 && `Tried ${attempts} times.`} {problem}
        </Text>
      </Box>
      <Tag color={colour}>{label}</Tag>
    </Group>
  );
}

export function Deliveries() {
  const query = usePages('list_deliveries', { limit: 100 });
  const setUp = (
    <Button component={Link} href="/channels" variant="default">
      Set up a channel
    </Button>
  );
  return (
    <div className="panel">
      <Loaded query={query}>
        {({ pages }) =>
          pages[0]?.deliveries.length === 0 ? (
            <Empty icon={IconSend} title="Nothing has been sent" action={setUp}>
              Messages for Telegram, Discord and email wait here until the service takes them.
            </Empty>
          ) : (
            <VirtualRows
              label="Outbox"
              rows={pages.flatMap(({ deliveries }) => deliveries)}
              keyOf={({ id }) => id}
              rowHeight={56}
              chrome={200}
              query={query}
            >
              {(delivery) => <Row {...delivery} />}
            </VirtualRows>
          )
        }
      </Loaded>
    </div>
  );
}
