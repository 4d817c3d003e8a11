import { ActionIcon, Anchor, Group } from '@mantine/core';
import { IconPlayerPause, IconPlayerPlay } from '@tabler/icons-react';
import { Link } from 'wouter';
import { useAction, useOperation } from '../../kit/api/client';
import { Stat } from '../../kit/components/figures';
import { utcTime } from '../../kit/format/times';

/** For the top bar, so that a replay is never taken for today's market. */
export function ReplayClock() {
  const replay = useOperation('get_replay', {}, { refresh: 'ticks' }).data?.replay;
  const update = useAction('update_replay');
  if (!replay) return null;
  const { market_time, paused, finished } = replay;
  return (
    <Group gap={6} wrap="nowrap" flex="none">
      <ActionIcon
        variant="default"
        disabled={finished}
        aria-label={paused ? 'Play the replay' : 'Pause the replay'}
        onClick={() => update.mutate({ paused: !paused })}
      >
        {paused ? <IconPlayerPlay size={14} /> : <IconPlayerPause size={14} />}
      </ActionIcon>
      <Stat label="Replayed prices" size="sm">
        <Anchor component={Link} href="/history" inherit>
          {utcTime(market_time)} UTC
        </Anchor>
      </Stat>
    </Group>
  );
}
