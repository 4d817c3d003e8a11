import './backtests.css';
import { Button, Divider, Group, Modal, Stack } from '@mantine/core';
import { type SubmitEvent, useState } from 'react';
import { useLocation } from 'wouter';
import type { BacktestView } from '#shared/catalogue/backtests';
import { useAction } from '../../kit/api/client';
import { Loaded, Problem } from '../../kit/components/states';
import {
  MarketFields,
  ParamFields,
  type StrategyChoice,
  settled,
  useChosenStrategy,
} from '../../kit/components/strategy-fields';
import { SweepFields, useSweepForm } from './sweep-fields';
import { TestFields, useTestForm } from './test-fields';

export interface RunWish {
  kind: 'single' | 'sweep';
  initial: StrategyChoice;
  /** An earlier backtest whose period and costs to start from. */
  like?: BacktestView;
}

export function RunDialog({ kind, initial, like, onClose }: RunWish & { onClose(): void }) {
  const [choice, setChoice] = useState(initial);
  const [, navigate] = useLocation();
  const strategy = useChosenStrategy(choice);
  const specs = strategy.data?.manifest?.params ?? [];
  const test = useTestForm(like);
  const sweep = useSweepForm(specs);
  const runOne = useAction('run_backtest', { inline: true });
  const runMany = useAction('run_sweep', { inline: true });
  const { error, isPending } = kind === 'sweep' ? runMany : runOne;

  function submit(event: SubmitEvent) {
    event.preventDefault();
    const input = { ...settled(choice, specs), ...test.input };
    function onSuccess({ backtest }: { backtest: BacktestView }) {
      onClose();
      navigate(`~/backtests/${backtest.id}`);
    }
    if (kind === 'sweep') runMany.mutate({ ...input, ...sweep.input }, { onSuccess });
    else runOne.mutate(input, { onSuccess });
  }

  const fields = { specs, choice, onChange: setChoice };
  return (
    <Modal opened onClose={onClose} title={kind === 'sweep' ? 'Sweep parameters' : 'Run a backtest'} size={760}>
      <Stack component="form" gap="xs" onSubmit={submit}>
        <MarketFields choice={choice} onChange={setChoice} />
        <Loaded query={strategy}>
          {() => (kind === 'sweep' ? <SweepFields {...fields} sweep={sweep} /> : <ParamFields {...fields} />)}
        </Loaded>
        <Divider mt={4} />
        <TestFields form={test.form} />
        {error && <Problem>{error.message}</Problem>}
        <Group justify="flex-end">
          <Button type="submit" loading={isPending} disabled={!strategy.data}>
            Run
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}
