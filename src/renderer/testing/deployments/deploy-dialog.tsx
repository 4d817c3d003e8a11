import { Button, Group, Modal, SegmentedControl, Stack, Text } from '@mantine/core';
import { useLocation } from 'wouter';
import type { Output } from '#shared/catalogue';
import { type Mode, moneyKindOf } from '#shared/trading';
import { call, useAction } from '../../kit/api/client';
import { MoneyBadge } from '../../kit/components/badges';
import { Muted } from '../../kit/components/layout';
import { Loaded, Problem } from '../../kit/components/states';
import {
  MarketFields,
  ParamFields,
  type StrategyChoice,
  settled,
  useChosenStrategy,
} from '../../kit/components/strategy-fields';
import { FormNotices, Submit } from '../../kit/forms/form';
import { useForm } from '../../kit/forms/use-form';
import { useAccount } from '../../kit/state/desk';
import { LiveRefusal } from './live-refusal';
import { OverrideButton } from './override-button';

const MODES = {
  virtual: 'Fills are simulated on the account’s prices. Nothing is sent to the broker.',
  live: 'Each order waits for your approval, unless you sign a mandate. It needs a backtest of exactly these settings.',
};

export function DeployDialog({ initial, onClose }: { initial: StrategyChoice; onClose(): void }) {
  const [, navigate] = useLocation();
  const account = useAccount();
  const form = useForm({
    initial: { choice: initial, mode: 'virtual' as Mode },
    save: ({ mode }): Promise<Output<'deploy_strategy'>> => call('deploy_strategy', { ...placement, mode }),
    onSaved: ({ deployment }) => deployment && leaveFor('~/deployments'),
  });
  const { choice, mode } = form.values;
  const strategy = useChosenStrategy(choice);
  const test = useAction('run_backtest', { inline: true });
  const specs = strategy.data?.manifest?.params ?? [];
  const placement = { ...settled(choice, specs), revision: strategy.data?.strategy.revision, account_id: account?.id };
  const fields = { specs, choice, onChange: (next: StrategyChoice) => form.setValues({ choice: next }) };
  // A refusal speaks of the settings that were sent, and goes when they change.
  const failed = (!form.dirty && form.result?.failed_conditions) || [];
  const objection = failed.length === 1 && failed[0]?.condition === 'verdict' && failed[0].backtest_id;
  const wouldTestHelp = objection ? failed[0]?.underpaid : failed.length > 0;

  function leaveFor(path: string): void {
    onClose();
    navigate(path);
  }

  const backtest = () =>
    test.mutate({ ...placement, wait_seconds: 0 }, { onSuccess: (run) => leaveFor(`~/backtests/${run.backtest.id}`) });

  return (
    <Modal opened onClose={onClose} title="Deploy a strategy" size="lg">
      <Stack component="form" gap="sm" onSubmit={form.submit}>
        <MarketFields {...fields} symbolError={form.errorAt('symbol')} />
        <Loaded query={strategy}>{() => <ParamFields {...fields} />}</Loaded>
        <Group>
          <SegmentedControl<Mode>
            aria-label="Mode"
            {...form.getInputProps('mode')}
            data={[
              { value: 'virtual', label: 'Virtual' },
              { value: 'live', label: 'Live' },
            ]}
          />
          <Text size="sm">on {account?.name}</Text>
          {account && <MoneyBadge money={moneyKindOf(account.label, mode)} />}
        </Group>
        <Muted>{MODES[mode]}</Muted>
        <FormNotices form={form} />
        {failed.length > 0 && <LiveRefusal failed={failed} onLeave={onClose} />}
        <Problem>{test.error}</Problem>
        <Group justify="flex-end">
          {objection && <OverrideButton backtestId={objection} deploy={() => form.submit()} />}
          {wouldTestHelp && (
            <Button variant="default" loading={test.isPending} onClick={backtest}>
              Backtest these settings
            </Button>
          )}
          <Submit form={form} disabled={!strategy.data}>
            Deploy
          </Submit>
        </Group>
      </Stack>
    </Modal>
  );
}
