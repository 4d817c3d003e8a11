import { Stack, Tabs } from '@mantine/core';
import { useLocation } from 'wouter';
import { useOperation } from '../../kit/api/client';
import { Screen } from '../../kit/components/layout';
import { Loaded } from '../../kit/components/states';
import { Deliveries } from './deliveries';
import { DiscordPanel } from './discord-panel';
import { EmailPanel } from './email-panel';
import { PriceAlerts } from './price-alerts';
import { ReportSchedule } from './report-schedule';
import { RouteTable } from './route-table';
import { TelegramPanel } from './telegram-panel';

const TABS = { '/': 'Price alerts', '/routes': 'Routes and reports', '/channels': 'Channels', '/outbox': 'Outbox' };

export function AlertsScreen() {
  const [tab, goTo] = useLocation();
  // A failing poll of Telegram changes no record, so it shows only on a fresh read.
  const query = useOperation('get_alert_settings', {}, { refresh: tab === '/channels' ? 'ticks' : 'changes' });
  return (
    <Screen title="Alerts">
      <Tabs value={tab} onChange={(path) => goTo(path ?? '/')} keepMounted={false} maw={900}>
        <Tabs.List mb="md">
          {Object.entries(TABS).map(([path, label]) => (
            <Tabs.Tab key={path} value={path}>
              {label}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        <Tabs.Panel value="/">
          <PriceAlerts />
        </Tabs.Panel>
        <Tabs.Panel value="/routes">
          <Loaded query={query}>
            {(settings) => (
              <Stack>
                <RouteTable settings={settings} />
                <ReportSchedule schedule={settings.schedule} />
              </Stack>
            )}
          </Loaded>
        </Tabs.Panel>
        <Tabs.Panel value="/channels">
          <Loaded query={query}>
            {({ telegram, discord, email }) => (
              <Stack>
                <TelegramPanel key={telegram.paired_with} {...telegram} />
                <DiscordPanel connected={discord.has_webhook} />
                <EmailPanel server={email} />
              </Stack>
            )}
          </Loaded>
        </Tabs.Panel>
        <Tabs.Panel value="/outbox">
          <Deliveries />
        </Tabs.Panel>
      </Tabs>
    </Screen>
  );
}
