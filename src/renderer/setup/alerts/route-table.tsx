import { Anchor, Checkbox } from '@mantine/core';
import type { Output } from '#shared/catalogue';
import { ALWAYS_IN_INBOX, CHANNELS, type Channel, TOPICS, type Topic } from '#shared/catalogue/alerts';
import { useAction, useOperation } from '../../kit/api/client';
import { type Column, DataTable } from '../../kit/components/data-table';
import { Panel } from '../../kit/components/layout';
import { showTab } from '../../kit/components/tab-strip';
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

  const columns = CHANNELS.map(
    (channel): Column<Topic> => [
      `${CHANNEL_NAMES[channel]}${ready[channel] ? '' : ' (off)'}`,
      (topic) => cell(topic, channel),
      'text',
    ],
  );
  const setUp = (
    <Anchor component="button" size="xs" onClick={() => showTab('alerts', 'Channels')}>
      Set up Telegram, Discord or email
    </Anchor>
  );
  return (
    <Panel title="What goes where" actions={setUp} flush>
      <DataTable
        label="Routes"
        layout="fixed"
        widths={['30%']}
        rows={TOPICS}
        keyOf={String}
        columns={[['Topic', (topic) => TOPIC_NAMES[topic]], ...columns]}
      />
    </Panel>
  );
}
