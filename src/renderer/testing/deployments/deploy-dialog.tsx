import { Button, Group, Modal, SegmentedControl, Stack, Text } from '@mantine/core';
import { type SubmitEvent, useState } from 'react';
import { useLocation } from 'wouter';
import { type Mode, moneyKindOf } from '#shared/trading';
import { useAction } from '../../kit/api/client';
import { MoneyBadge } from '../../kit/components/badges';
import { Loaded, Problem } from '../../kit/components/states';
import {
  MarketFields,
  ParamFields,
  type StrategyChoice,
  settled,
  useChosenStrategy,
} from '../../kit/components/strategy-fields';
import { useAccount } from '../../kit/state/desk';
import { LiveRefusal } from './live-refusal';

const MODES = {
  virtual: 'Fills are simulated on the account’s prices. Nothing is sent to the broker.',
  live: 'Each order waits for your approval, unless you sign a mandate. It needs a backtest of exactly these settings.',
};

export function DeployDialog({ initial, onClose }: { initial: StrategyChoice; onClose(): void }) {
  const [choice, setChoice] = useState(initial);
  const [mode, setMode] = useState<Mode>('virtual');
  const [, navigate] = useLocation();
  const account = useAccount();
  const strategy = useChosenStrategy(choice);
  const deploy = useAction('deploy_strategy', { inline: true });
  const test = useAction('run_backtest', { inline: true });
  const specs = strategy.data?.manifest?.params ?? [];
  const placement = { ...settled(choice, specs), revision: strategy.data?.strategy.revision, account_id: account?.id };
  const wish = { ...placement, mode };
  // A refusal speaks of the settings that were sent, and goes when they change.
  const isAnswered = JSON.stringify(deploy.variables) === JSON.stringify(wish);
  const failed = (isAnswered && deploy.data?.failed_conditions) || [];

  function leaveFor(path: string): void {
    onClose();
    navigate(path);
  }

  const backtest = () =>
    test.mutate({ ...placement, wait_seconds: 0 }, { onSuccess: (run) => leaveFor(`~/backtests/${run.backtest.id}`) });

  function submit(event: SubmitEvent) {
    event.preventDefault();
    deploy.mutate(wish, { onSuccess: ({ deployment }) => deployment && leaveFor('~/deployments') });
  }

  return (
    <Modal opened onClose={onClose} title="Deploy a strategy" size="lg">
      <Stack component="form" gap="sm" onSubmit={submit}>
        <MarketFields choice={choice} onChange={setChoice} />
        <Loaded query={strategy}>{() => <ParamFields specs={specs} choice={choice} onChange={setChoice} />}</Loaded>
        <Group>
          <SegmentedControl<Mode>
            aria-label="Mode"
            value={mode}
            onChange={setMode}
            data={[
              { value: 'virtual', label: 'Virtual' },
              { value: 'live', label: 'Live' },
            ]}
          />
          <Text size="sm">on {account?.name}</Text>
          {account && <MoneyBadge money={moneyKindOf(account.label, mode)} />}
        </Group>
        <Text size="sm" c="dimmed">
          {MODES[mode]}
        </Text>
        {deploy.error && <Problem>{deploy.error.message}</Problem>}
        {failed.length > 0 && <LiveRefusal failed={failed} onLeave={onClose} />}
        {test.error && <Problem>{test.error.message}</Problem>}
        <Group justify="flex-end">
          {failed.length > 0 && (
            <Button variant="default" loading={test.isPending} onClick={backtest}>
              Backtest these settings
            </Button>
          )}
          <Button type="submit" loading={deploy.isPending} disabled={!strategy.data}>
            Deploy
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}
