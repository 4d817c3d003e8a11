import { ActionIcon, Box, Button, Group, NumberInput, Select, Stack, Text, TextInput } from '@mantine/core';
import { IconBell, IconTrash } from '@tabler/icons-react';
import { type FormEvent, useState } from 'react';
import type { PriceAlertView } from '../../shared/catalogue/alerts';
import { useAction, useOperation, usePages } from '../api/client';
import { FeedBadge, Tag } from '../components/badges';
import { formatTime } from '../components/figures';
import { Panel, Quoted } from '../components/layout';
import { Empty, Loaded, Problem, ShowMore } from '../components/states';
import { useSymbolNames } from '../library/use-symbol-names';
import { useAccount } from '../state/desk';

const STATES = { armed: ['Armed', 'indigo'], fired: ['Fired', 'teal'], expired: ['Expired', 'gray'] } as const;

function NewAlert() {
  const account_id = useAccount()?.id;
  const symbols = useSymbolNames();
  const create = useAction('create_price_alert', { inline: true });
  const [draft, setDraft] = useState({ symbol: '', price: '' as string | number, note: '' });
  const symbol = draft.symbol || symbols[0];
  const bid = useOperation('get_quote', symbol ? { symbol, account_id } : null, { refresh: 'ticks' }).data?.bid;

  function submit(event: FormEvent): void {
    event.preventDefault();
    const alert = {
      account_id,
      symbol: symbol ?? '',
      price: Number(draft.price),
      note: draft.note.trim() || undefined,
    };
    create.mutate(alert, { onSuccess: () => setDraft({ ...draft, price: '', note: '' }) });
  }

  return (
    <Panel title="New price alert">
      <Stack gap="xs">
        <Group component="form" onSubmit={submit} gap="xs" align="flex-end">
          <Select
            size="xs"
            w={130}
            label="Symbol"
            searchable
            limit={100}
            allowDeselect={false}
            data={symbols}
            value={symbol ?? null}
            onChange={(picked) => setDraft({ ...draft, symbol: picked ?? '' })}
          />
          <NumberInput
            size="xs"
            w={150}
            label="When the bid reaches"
            hideControls
            allowNegative={false}
            placeholder={bid === undefined ? undefined : `Now ${bid}`}
            value={draft.price}
            onChange={(price) => setDraft({ ...draft, price })}
          />
          <TextInput
            size="xs"
            flex={1}
            label="Note"
            maxLength={300}
            value={draft.note}
            onChange={(event) => setDraft({ ...draft, note: event.currentTarget.value })}
          />
          <Button type="submit" disabled={!Number(draft.price)} loading={create.isPending}>
            Set alert
          </Button>
        </Group>
        {create.error && <Problem>{create.error.message}</Problem>}
      </Stack>
    </Panel>
  );
}

function Row({ alert }: { alert: PriceAlertView }) {
  const remove = useAction('delete_alert');
  const [state, colour] = STATES[alert.state];
  const name = `${alert.symbol} ${alert.condition} ${alert.price}`;
  return (
    <Group component="li" px="md" py="xs" wrap="nowrap" align="flex-start">
      <Stack gap={2} flex={1} miw={0}>
        <Group gap="xs">
          <Text size="sm" fw={600}>
            {name}
          </Text>
          <Tag color={colour}>{state}</Tag>
          <FeedBadge feed={alert.feed} />
        </Group>
        <Text size="xs" c="dimmed">
          Set by {alert.created_by.name}, {formatTime(alert.created_at)}
          {alert.ended_at
            ? `; ${alert.state} ${formatTime(alert.ended_at)}`
            : alert.expires_at && `; until ${formatTime(alert.expires_at)}`}
        </Text>
        {alert.note && <Quoted>{alert.note}</Quoted>}
      </Stack>
      <ActionIcon
        variant="subtle"
        color="gray"
        aria-label={`Delete ${name}`}
        onClick={() => remove.mutate({ alert_id: alert.id })}
      >
        <IconTrash size={16} />
      </ActionIcon>
    </Group>
  );
}

export function PriceAlerts() {
  const query = usePages('list_alerts', { limit: 50 });
  return (
    <Stack>
      <NewAlert />
      <div className="panel">
        <Loaded query={query}>
          {({ pages }) =>
            pages[0]?.alerts.length === 0 ? (
              <Empty icon={IconBell} title="No price alerts">
                Set one above, or ask an agent to. Each fires once.
              </Empty>
            ) : (
              <Box component="ul" aria-label="Price alerts" className="rows" m={0} p={0}>
                {pages.flatMap(({ alerts }) => alerts.map((alert) => <Row key={alert.id} alert={alert} />))}
              </Box>
            )
          }
        </Loaded>
        <ShowMore query={query} />
      </div>
    </Stack>
  );
}
