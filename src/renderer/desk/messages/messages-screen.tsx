import { Button, Group, SegmentedControl } from '@mantine/core';
import { IconInbox } from '@tabler/icons-react';
import { useState } from 'react';
import type { Input } from '#shared/catalogue';
import { useAction, usePages } from '../../kit/api/client';
import { Screen } from '../../kit/components/layout';
import { Picker } from '../../kit/components/picker';
import { Empty, Loaded } from '../../kit/components/states';
import { TestProposalButton } from '../../kit/components/test-proposal-button';
import { VirtualRows } from '../../kit/components/virtual-rows';
import { CATEGORIES, MessageRow } from './message-row';

type Filter = Pick<Input<'list_messages'>, 'show' | 'category'>;

const SHOW_OPTIONS = [
  { value: 'all', label: 'All' },
  { value: 'unread', label: 'Unread' },
  { value: 'needs_action', label: 'Needs you' },
];
const CATEGORY_OPTIONS: [string, string][] = [
  ['any', 'Every kind'],
  ...Object.entries(CATEGORIES).map(([value, { label }]): [string, string] => [value, label]),
];

export function MessagesScreen() {
  const [filter, setFilter] = useState<Filter>({ show: 'all' });
  const query = usePages('list_messages', { ...filter, limit: 50 });
  const markRead = useAction('mark_messages_read');
  const filtered = filter.show !== 'all' || filter.category !== undefined;
  const showAll = (
    <Button variant="default" onClick={() => setFilter({ show: 'all' })}>
      Show all messages
    </Button>
  );

  return (
    <Screen
      title="System Messages"
      actions={
        <Button variant="default" disabled={!query.data?.pages[0]?.unread} onClick={() => markRead.mutate({})}>
          Mark all as read
        </Button>
      }
    >
      <Group gap="xs">
        <SegmentedControl
          size="xs"
          aria-label="Show"
          data={SHOW_OPTIONS}
          value={filter.show}
          onChange={(show) => setFilter({ ...filter, show: show as Filter['show'] })}
        />
        <Picker
          label="Kind"
          width={130}
          options={CATEGORY_OPTIONS}
          value={filter.category ?? 'any'}
          onChange={(kind) =>
            setFilter({ ...filter, category: kind === 'any' ? undefined : (kind as Filter['category']) })
          }
        />
      </Group>
      <div className="panel">
        <Loaded query={query}>
          {({ pages }) =>
            pages[0]?.messages.length === 0 ? (
              <Empty
                icon={IconInbox}
                title={filtered ? 'Nothing matches' : 'No messages yet'}
                action={filtered ? showAll : <TestProposalButton variant="default" />}
              >
                Proposals, fills, closes and warnings are kept here.
              </Empty>
            ) : (
              <VirtualRows
                label="Messages"
                rows={pages.flatMap((page) => page.messages)}
                keyOf={({ id }) => id}
                rowHeight={68}
                chrome={190}
                query={query}
              >
                {(message) => <MessageRow message={message} />}
              </VirtualRows>
            )
          }
        </Loaded>
      </div>
    </Screen>
  );
}
