import { Stack } from '@mantine/core';
import { useOperation } from '../../kit/api/client';
import { Screen } from '../../kit/components/layout';
import { Loaded } from '../../kit/components/states';
import { TabStrip } from '../../kit/components/tab-strip';
import { Deliveries } from './deliveries';
import { DiscordPanel } from './discord-panel';
import { EmailPanel } from './email-panel';
import { PriceAlerts } from './price-alerts';
import { ReportSchedule } from './report-schedule';
import { RouteTable } from './route-table';
import { TelegramPanel } from './telegram-panel';

function Routes() {
  return (
    <Loaded query={useOperation('get_alert_settings', {})}>
      {(settings) => (
        <Stack>
          <RouteTable settings={settings} />
          <ReportSchedule schedule={settings.schedule} />
        </Stack>
      )}
    </Loaded>
  );
}

function Channels() {
  // A failing poll of Telegram changes no record, so it shows only on a fresh read.
  const query = useOperation('get_alert_settings', {}, { refresh: 'ticks' });
  return (
    <Loaded query={query}>
      {({ telegram, discord, email }) => (
        <Stack>
          <TelegramPanel key={telegram.paired_with} {...telegram} />
          <DiscordPanel connected={discord.has_webhook} />
          <EmailPanel server={email} />
        </Stack>
      )}
    </Loaded>
  );
}

const TABS = {
  'Price alerts': <PriceAlerts />,
  'Routes and reports': <Routes />,
  Channels: <Channels />,
  Outbox: <Deliveries />,
};

export function AlertsScreen() {
  return (
    <Screen title="Alerts">
      <TabStrip name="alerts" maw={900} tabs={TABS} />
    </Screen>
  );
}
