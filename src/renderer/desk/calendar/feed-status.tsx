import { Button, Group, Switch } from '@mantine/core';
import { useAction, useOperation } from '../../kit/api/client';
import { Muted } from '../../kit/components/layout';
import { Problem } from '../../kit/components/states';
import { counted } from '../../kit/format/figures';
import { formatTime } from '../../kit/format/times';

export function FeedStatus() {
  const status = useOperation('get_calendar_status', {}).data?.status;
  const refresh = useAction('refresh_calendar');
  const setFeed = useAction('set_calendar_feed');
  if (!status) return null;
  const offline = status.feed === 'offline';
  const fetched = status.fetched_at ? `Fetched from ForexFactory ${formatTime(status.fetched_at)}.` : 'Never fetched.';
  return (
    <>
      <Group gap="sm">
        <Muted flex={1}>
          {offline ? 'The app was started offline, so nothing is fetched.' : fetched} {counted(status.weeks, 'week')}{' '}
          stored.
        </Muted>
        <Switch
          size="xs"
          label="Refresh by itself"
          disabled={offline}
          checked={status.feed === 'on'}
          onChange={(event) => setFeed.mutate({ enabled: event.currentTarget.checked })}
        />
        <Button variant="default" disabled={offline} loading={refresh.isPending} onClick={() => refresh.mutate({})}>
          Refresh now
        </Button>
      </Group>
      <Problem>{status.error}</Problem>
    </>
  );
}
