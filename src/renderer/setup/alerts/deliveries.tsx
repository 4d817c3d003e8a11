import { Box, Button, Group, Text } from '@mantine/core';
import { IconSend } from '@tabler/icons-react';
import type { DeliveryView } from '#shared/catalogue/alerts';
import { usePages } from '../../kit/api/client';
import { StateTag } from '../../kit/components/badges';
import { Hint } from '../../kit/components/layout';
import { Paged } from '../../kit/components/paged';
import { Empty } from '../../kit/components/states';
import { showTab } from '../../kit/components/tab-strip';
import { VirtualRows } from '../../kit/components/virtual-rows';
import { formatTime } from '../../kit/format/times';
import { forTrader } from '../../kit/format/wording';
import { CHANNEL_NAMES } from './channel-panel';

const STATUSES = {
  pending: ['Waiting', 'yellow'],
  sent: ['Sent', 'teal'],
  failed: ['Refused', 'red'],
  dropped: ['Dropped', 'gray'],
} as const;

function Row({ title, service, status, attempts, problem, created_at }: DeliveryView) {
  return (
    <Group px="md" py="xs" wrap="nowrap" align="flex-start">
      <Box flex={1} miw={0}>
        <Text size="sm" truncate>
          {title}
        </Text>
        <Hint>
          {CHANNEL_NAMES[service]}, {formatTime(created_at)}. {attempts > 1 && `Tried ${attempts} times.`}{' '}
          {problem && forTrader(problem)}
        </Hint>
      </Box>
      <StateTag look={STATUSES[status]} />
    </Group>
  );
}

export function Deliveries() {
  const query = usePages('list_deliveries', { limit: 100 });
  const setUp = (
    <Button variant="default" onClick={() => showTab('alerts', 'Channels')}>
      Set up a channel
    </Button>
  );
  const empty = (
    <Empty icon={IconSend} title="Nothing has been sent" action={setUp}>
      Messages for Telegram, Discord and email wait here until the service takes them.
    </Empty>
  );
  return (
    <div className="panel">
      <Paged endless query={query} rowsOf={(page) => page.deliveries} empty={empty}>
        {(deliveries) => (
          <VirtualRows
            label="Outbox"
            rows={deliveries}
            keyOf={({ id }) => id}
            rowHeight={56}
            chrome={200}
            query={query}
          >
            {(delivery) => <Row {...delivery} />}
          </VirtualRows>
        )}
      </Paged>
    </div>
  );
}
