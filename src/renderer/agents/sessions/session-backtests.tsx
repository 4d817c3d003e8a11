import { Anchor, Button, Group, Modal, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconHistory } from '@tabler/icons-react';
import { Link } from 'wouter';
import { useOperation } from '../../kit/api/client';
import { Tag } from '../../kit/components/badges';
import { Amount } from '../../kit/components/figures';
import { Empty, Loaded } from '../../kit/components/states';
import { formatTime } from '../../kit/format/times';
import { BacktestForm } from './backtest-form';

export function SessionBacktests({ sessionId }: { sessionId: string }) {
  const query = useOperation('list_backtests', { kind: 'session', limit: 200 });
  const [opened, { open, close }] = useDisclosure();
  const button = (
    <Button variant="default" onClick={open}>
      Backtest this session
    </Button>
  );
  return (
    <>
      <Loaded query={query}>
        {({ backtests }) => {
          const own = backtests.filter(({ session_id }) => session_id === sessionId);
          return own.length === 0 ? (
            <Empty icon={IconHistory} title="No backtests yet" action={button}>
              Run the same cycle on past bars. You see what it should cost before it starts.
            </Empty>
          ) : (
            <div className="rows">
              {own.map(({ id, created_at, revision, timeframe, state, score, currency }) => (
                <Group key={id} px="md" py="xs" justify="space-between">
                  <Anchor component={Link} href={`~/backtests/${id}`} size="sm" c="inherit" fw={500}>
                    {formatTime(created_at)} · revision {revision} · {timeframe}
                  </Anchor>
                  {score ? (
                    <Text size="sm">
                      {score.trades} trades, <Amount value={score.net_profit} currency={currency} signed />
                    </Text>
                  ) : (
                    <Tag color="gray">{state}</Tag>
                  )}
                </Group>
              ))}
              <Group p="sm">{button}</Group>
            </div>
          );
        }}
      </Loaded>
      <Modal opened={opened} onClose={close} title="Backtest this session" size={720}>
        <BacktestForm sessionId={sessionId} />
      </Modal>
    </>
  );
}
