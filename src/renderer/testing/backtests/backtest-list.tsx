import { Anchor, Box, Button, Checkbox, Group } from '@mantine/core';
import { IconFlask } from '@tabler/icons-react';
import { useState } from 'react';
import { Link, useLocation } from 'wouter';
import type { Output } from '#shared/catalogue';
import { STARTER_STRATEGY_ID } from '#shared/catalogue/strategies';
import { PRACTICE_ACCOUNT_ID } from '#shared/trading';
import { useAction, useOperation, usePages } from '../../kit/api/client';
import { type Column, DataTable } from '../../kit/components/data-table';
import { Amount } from '../../kit/components/figures';
import { Hint, Panel, Screen } from '../../kit/components/layout';
import { Paged } from '../../kit/components/paged';
import { Empty } from '../../kit/components/states';
import { choiceOf, spellParams } from '../../kit/components/strategy-fields';
import { formatCount, formatFigure, UNKNOWN } from '../../kit/format/figures';
import { formatTime } from '../../kit/format/times';
import { JobTag } from '../../kit/jobs/job-progress';
import { ExportDialog } from './export-dialog';
import { RunDialog, type RunWish } from './run-dialog';
import { GradeTag } from './verdict-panel';
import { KIND_LABELS, revisionOf, titleOf } from './wording';

type Row = Output<'list_backtests'>['backtests'][number];

function Run({ row, picked, onPick }: { row: Row; picked: boolean; onPick(): void }) {
  const params = spellParams(row.params);
  return (
    <Group gap="sm" wrap="nowrap">
      <Box w={16} flex="none">
        {row.score && <Checkbox size="xs" aria-label={`Compare ${titleOf(row)}`} checked={picked} onChange={onPick} />}
      </Box>
      <div>
        <Group style={{ gap: '0 8px' }}>
          <Anchor component={Link} href={`/${row.id}`} size="sm" fw={500}>
            {titleOf(row)}
          </Anchor>
          {row.grade && <GradeTag grade={row.grade} />}
        </Group>
        <Hint lineClamp={1}>
          {KIND_LABELS[row.kind]} · {revisionOf(row)} · {formatTime(row.created_at)}
          {row.kind !== 'sweep' && params && ` · ${params}`}
        </Hint>
      </div>
    </Group>
  );
}

const SCORES: Column<Row>[] = [
  ['Trades', ({ score }) => (score ? formatCount(score.trades) : UNKNOWN)],
  ['Profit factor', ({ score }) => formatFigure(score?.profit_factor ?? null)],
  ['Drawdown', ({ score }) => formatFigure(score?.drawdown_percent ?? null, '%', 1)],
  [
    'Net profit',
    ({ score, state, currency }) =>
      score ? <Amount value={score.net_profit} currency={currency} signed /> : <JobTag state={state} />,
    'key',
  ],
];

function FirstRun({ strategyId }: { strategyId: string }) {
  const run = useAction('run_backtest');
  const [, navigate] = useLocation();
  const wish = { ...choiceOf(strategyId), account_id: PRACTICE_ACCOUNT_ID, wait_seconds: 0 };
  const button = (
    <Button
      loading={run.isPending}
      onClick={() => run.mutate(wish, { onSuccess: ({ backtest }) => navigate(`/${backtest.id}`) })}
    >
      Run a starter on the practice account
    </Button>
  );
  return (
    <Empty icon={IconFlask} title="No backtests yet" action={button}>
      A backtest runs a strategy on past bars, with the costs and risk limits of live trading. Nothing needs importing
      first.
    </Empty>
  );
}

export function BacktestList() {
  const query = usePages('list_backtests', {});
  const strategies = useOperation('list_strategies', { limit: 200 }).data?.strategies ?? [];
  const strategyId =
    (strategies.find(({ id }) => id === STARTER_STRATEGY_ID) ?? strategies[0])?.id ?? STARTER_STRATEGY_ID;
  const [kind, setKind] = useState<RunWish['kind'] | null>(null);
  const [importing, setImporting] = useState(false);
  const [picked, setPicked] = useState<string[]>([]);
  const [, navigate] = useLocation();
  const pick = (id: string) =>
    setPicked(picked.includes(id) ? picked.filter((other) => other !== id) : [...picked, id].slice(-2));

  const comparable = query.data?.pages.flatMap((page) => page.backtests).filter(({ score }) => score) ?? [];
  const hint = comparable.length > 1 && picked.length < 2 && <Hint>Tick two runs to compare them</Hint>;
  const run: Column<Row> = [
    'Run',
    (row) => <Run row={row} picked={picked.includes(row.id)} onPick={() => pick(row.id)} />,
  ];
  const actions = (
    <>
      <Button variant="default" disabled={picked.length < 2} onClick={() => navigate(`/compare/${picked.join('/')}`)}>
        Compare two
      </Button>
      <Button variant="default" onClick={() => setImporting(true)}>
        Import from NinjaTrader
      </Button>
      <Button variant="default" onClick={() => setKind('sweep')}>
        New sweep
      </Button>
      <Button onClick={() => setKind('single')}>New backtest</Button>
    </>
  );
  return (
    <Screen title="Backtests" actions={actions}>
      <Panel title="Runs" flush actions={hint}>
        <Paged query={query} rowsOf={(page) => page.backtests} empty={<FirstRun strategyId={strategyId} />}>
          {(rows) => (
            <DataTable folding label="Backtests" rows={rows} keyOf={({ id }) => id} columns={[run, ...SCORES]} />
          )}
        </Paged>
      </Panel>
      {kind && <RunDialog kind={kind} initial={choiceOf(strategyId)} onClose={() => setKind(null)} />}
      {importing && <ExportDialog onClose={() => setImporting(false)} />}
    </Screen>
  );
}
