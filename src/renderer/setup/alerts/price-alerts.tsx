import { Group, Stack } from '@mantine/core';
import { IconBell, IconTrash } from '@tabler/icons-react';
import type { PriceAlertView } from '#shared/catalogue/alerts';
import { useAction, usePages } from '../../kit/api/client';
import { FeedBadge, StateTag, Tag } from '../../kit/components/badges';
import { IconButton } from '../../kit/components/icon-button';
import { Caution, Hint, Quoted, Strong } from '../../kit/components/layout';
import { Paged } from '../../kit/components/paged';
import { Empty } from '../../kit/components/states';
import { counted, formatSetPrice } from '../../kit/format/figures';
import { formatTime } from '../../kit/format/times';
import { forTrader } from '../../kit/format/wording';
import { useAccount } from '../../kit/state/desk';
import { NewPriceAlert } from './new-price-alert';
import { useBid } from './use-bid';

const STATES = { armed: ['Armed', 'indigo'], fired: ['Fired', 'teal'], expired: ['Expired', 'gray'] } as const;

function Row({ alert }: { alert: PriceAlertView }) {
  const remove = useAction('delete_alert');
  const { digits, bid } = useBid(
    alert.account_id,
    alert.symbol,
    alert.state === 'armed' && !alert.not_watched && !alert.study,
  );

  const name = alert.study
    ? alert.summary
    : `${alert.symbol} ${alert.condition} ${formatSetPrice(alert.price, digits)}`;
  const repeats = alert.cooldown_minutes !== null;
  return (
    <Group component="li" px="md" py="xs" wrap="nowrap" align="flex-start">
      <Stack gap={2} flex={1} miw={0}>
        <Group gap="xs">
          <Strong>{name}</Strong>
          <StateTag look={alert.not_watched ? ['Not watched', 'yellow'] : STATES[alert.state]} />
          {repeats && <Tag color="gray">Repeats</Tag>}
          <FeedBadge feed={alert.feed} />
          {bid && <Hint>{`Now ${bid}`}</Hint>}
        </Group>
        <Hint>
          Set by {alert.created_by.kind === 'person' ? 'you' : alert.created_by.name}, {formatTime(alert.created_at)}
          {repeats &&
            alert.last_fired_at &&
            `; fired ${counted(alert.times_fired, 'time')}, last ${formatTime(alert.last_fired_at)}`}
          {alert.ended_at
            ? `; ${alert.state} ${formatTime(alert.ended_at)}`
            : alert.expires_at && `; until ${formatTime(alert.expires_at)}`}
        </Hint>
        {alert.not_watched && <Caution>{forTrader(alert.not_watched)}</Caution>}
        {alert.note && <Quoted>{alert.note}</Quoted>}
      </Stack>
      <IconButton label={`Delete ${name}`} onClick={() => remove.mutate({ alert_id: alert.id })} icon={IconTrash} />
    </Group>
  );
}

export function PriceAlerts() {
  const account = useAccount();
  const query = usePages('list_alerts', { limit: 50 }, { refresh: 'ticks' });
  const empty = (
    <Empty icon={IconBell} title="No price alerts">
      Set one above, on a price or an indicator, or ask an agent to.
    </Empty>
  );
  return (
    <Stack>
      {account && <NewPriceAlert key={account.id} accountId={account.id} />}
      <div className="panel">
        <Paged query={query} rowsOf={(page) => page.alerts} empty={empty}>
          {(alerts) => (
            <ul aria-label="Price alerts" className="rows">
              {alerts.map((alert) => (
                <Row key={alert.id} alert={alert} />
              ))}
            </ul>
          )}
        </Paged>
      </div>
    </Stack>
  );
}
