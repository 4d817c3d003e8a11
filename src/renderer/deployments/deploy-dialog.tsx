import { Button, Group, List, Modal, SegmentedControl, Stack, Text } from '@mantine/core';
import { type SubmitEvent, useState } from 'react';
import { useLocation } from 'wouter';
import { type Mode, moneyKindOf } from '../../shared/trading';
import { useAction } from '../api/client';
import { MoneyBadge } from '../components/badges';
import { Loaded, Problem } from '../components/states';
import {
  MarketFields,
  ParamFields,
  type StrategyChoice,
  settled,
  useChosenStrategy,
} from '../components/strategy-fields';
import { useAccount } from '../state/desk';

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
  const specs = strategy.data?.manifest?.params ?? [];
  const failed = deploy.data?.failed_conditions ?? [];

  function submit(event: SubmitEvent) {
    event.preventDefault();
    const wish = {
      ...settled(choice, specs),
      revision: strategy.data?.strategy.revision,
      mode,
      account_id: account?.id,
    };
    deploy.mutate(wish, {
      onSuccess({ deployment }) {
        if (!deployment) return;
        onClose();
        navigate('~/deployments');
      },
    });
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
        {failed.length > 0 && (
          <Problem>
            It cannot go live yet.
            <List size="sm">
              {failed.map(({ condition, message }) => (
                <List.Item key={condition}>{message}</List.Item>
              ))}
            </List>
          </Problem>
        )}
        <Group justify="flex-end">
          <Button type="submit" loading={deploy.isPending} disabled={!strategy.data}>
            Deploy
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}
