import { Button, Group, TextInput } from '@mantine/core';
import { IconCode } from '@tabler/icons-react';
import { useState } from 'react';
import { type StrategyContent, strategyContent } from '#shared/catalogue/strategies';
import { Hint } from '../../kit/components/layout';
import { choiceOf } from '../../kit/components/strategy-fields';
import type { EditorProps, LibraryKind } from '../../library/editor/kind';
import { LibraryScreen } from '../../library/editor/library-screen';
import { RunDialog } from '../backtests/run-dialog';
import { DeployDialog } from '../deployments/deploy-dialog';
import { ApiSearch } from './api-search';
import { CodeEditor } from './code-editor';

const BLANK_SOURCE = `import { param, strategy } from 'countersign';

export default strategy({
  params: { period: param.number(50, { min: 10, max: 200, step: 10 }) },
  setup({ params, bars, trade }) {
    const average = bars.close.ema(params.period);
    const atr = bars.atr(14);

    // This runs at the close of each bar.
    return () => {
      if (bars.close.crossesBelow(average)) trade.closeAll();
      if (trade.isFlat && atr.isReady && bars.close.crossesAbove(average)) {
        trade.buy({ riskPercent: 0.5, stopLoss: bars.close.value - 2 * atr.value });
      }
    };
  },
});
`;

function NextSteps({ id, dirty }: { id: string; dirty: boolean }) {
  const [open, setOpen] = useState<'single' | 'sweep' | 'deploy' | null>(null);
  const close = () => setOpen(null);
  return (
    <Group gap="xs">
      <Button disabled={dirty} onClick={() => setOpen('single')}>
        Backtest
      </Button>
      <Button variant="default" disabled={dirty} onClick={() => setOpen('sweep')}>
        Sweep
      </Button>
      <Button variant="default" disabled={dirty} onClick={() => setOpen('deploy')}>
        Deploy
      </Button>
      {dirty && <Hint>Save first: these run a saved revision.</Hint>}
      {open === 'deploy' && <DeployDialog initial={choiceOf(id)} onClose={close} />}
      {open && open !== 'deploy' && <RunDialog kind={open} initial={choiceOf(id)} onClose={close} />}
    </Group>
  );
}

function StrategyEditor({ form, item }: EditorProps<StrategyContent>) {
  return (
    <>
      {item && <NextSteps id={item.id} dirty={form.dirty} />}
      <Group align="flex-start" wrap="nowrap">
        <TextInput label="Name" required flex={1} {...form.text('name')} />
        <TextInput label="Description" flex={2} {...form.text('description')} />
      </Group>
      <CodeEditor
        source={form.values.source}
        error={form.errorAt('source')}
        readOnly={item?.trashed ?? false}
        onChange={(source) => form.set({ source })}
      />
      <ApiSearch />
    </>
  );
}

const STRATEGIES: LibraryKind<StrategyContent> = {
  kind: 'strategy',
  title: 'Strategies',
  noun: 'strategy',
  icon: IconCode,
  about:
    'A strategy is a short TypeScript program that decides at the close of each bar. You or an agent can write it, test it on history and deploy it.',
  schema: strategyContent,
  blank: { name: '', description: '', source: BLANK_SOURCE },
  Editor: StrategyEditor,
  plainExtension: '.ts',
};

export const StrategiesScreen = () => <LibraryScreen kind={STRATEGIES} />;
