import { Anchor, Checkbox, Table } from '@mantine/core';
import { Link } from 'wouter';
import type { Output } from '#shared/catalogue';
import { ALWAYS_IN_INBOX, CHANNELS, type Channel, TOPICS, type Topic } from '#shared/catalogue/alerts';
import { useAction, useOperation } from '../../kit/api/client';
import { Panel } from '../../kit/components/layout';
import { CHANNEL_NAMES } from './channel-panel';

const TOPIC_NAMES: Record<Topic, string> = {
  cards: 'Waiting cards',
  trades: 'Fills, closes and failures',
  risk: 'Warnings, breaches, halts, mandates',
  connection: 'Disconnects',
  price: 'Price alerts',
  agent: 'Notes from agents',
  reports: 'Reports',
  system: 'Everything else',
};

export function RouteTable({ settings }: { settings: Output<'get_alert_settings'> }) {
  const update = useAction('update_alert_settings');
  const toasts = useOperation('get_settings', {}).data?.settings.toasts ?? true;
  const routes = { ...(update.data ?? settings).routes, ...(update.isPending && update.variables.routes) };
  const ready: Record<Channel, boolean> = {
    inbox: true,
    toast: toasts,
    telegram: settings.telegram.paired_with !== null,
    discord: settings.discord.has_webhook,
    email: settings.email !== null,
  };

  function cell(topic: Topic, channel: Channel) {
    const chosen = routes[topic];
    const ofCard = channel === 'toast' || (channel === 'telegram' && settings.telegram.approvals);
    const fixed = channel === 'inbox' ? ALWAYS_IN_INBOX.includes(topic) : topic === 'cards' && ofCard;
    const toggled = chosen.includes(channel) ? chosen.filter((other) => other !== channel) : [...chosen, channel];
    return (
      <Checkbox
        size="xs"
        aria-label={`${TOPIC_NAMES[topic]}: ${CHANNEL_NAMES[channel]}`}
        disabled={fixed || !ready[channel]}
        checked={ready[channel] && (fixed || chosen.includes(channel))}
        onChange={() => update.mutate({ routes: { [topic]: toggled } })}
      />
    );
  }

  const setUp = (
    <Anchor component={Link} href="/channels" size="xs">
      Set up Telegram, Discord or email
    </Anchor>
  );
  return (
    <Panel title="What goes where" actions={setUp} flush>
      <Table horizontalSpacing="md">
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Topic</Table.Th>
            {CHANNELS.map((channel) => (
              <Table.Th key={channel}>{`${CHANNEL_NAMES[channel]}${ready[channel] ? '' : ' (off)'}`}</Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {TOPICS.map((topic) => (
            <Table.Tr key={topic}>
              <Table.Td>{TOPIC_NAMES[topic]}</Table.Td>
              {CHANNELS.map((channel) => (
                <Table.Td key={channel}>{cell(topic, channel)}</Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Panel>
  );
}
