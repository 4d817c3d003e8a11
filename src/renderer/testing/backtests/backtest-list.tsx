import { Anchor, Button, Checkbox, Table, Text } from '@mantine/core';
import { IconFlask } from '@tabler/icons-react';
import { useState } from 'react';
import { Link, useLocation } from 'wouter';
import type { BacktestRow } from '#shared/catalogue/backtests';
import { STARTER_STRATEGY_ID } from '#shared/catalogue/strategies';
import { PRACTICE_ACCOUNT_ID } from '#shared/trading';
import { useAction, useOperation, usePages } from '../../kit/api/client';
import { Amount } from '../../kit/components/figures';
import { Panel, Screen } from '../../kit/components/layout';
import { formatFigure } from '../../kit/components/performance-figures';
import { Empty, Loaded, ShowMore } from '../../kit/components/states';
import { choiceOf, spellParams } from '../../kit/components/strategy-fields';
import { formatTime } from '../../kit/format/times';
import { RunDialog, type RunWish } from './run-dialog';
import { StateTag } from './state-tag';
import { formatCount, KIND_LABELS, titleOf } from './wording';

function Row({ row, picked, onPick }: { row: BacktestRow; picked: boolean; onPick(): void }) {
  const { score } = row;
  const params = spellParams(row.params);
  return (
    <Table.Tr>
      <Table.Td pl="md" w={40}>
        {score && <Checkbox size="xs" aria-label={`Compare ${titleOf(row)}`} checked={picked} onChange={onPick} />}
      </Table.Td>
      <Table.Td style={{ whiteSpace: 'normal' }}>
        <Anchor component={Link} href={`/${row.id}`} size="sm" fw={500}>
          {titleOf(row)}
        </Anchor>
        <Text size="xs" c="dimmed" lineClamp={1}>
          {KIND_LABELS[row.kind]} · Revision {row.revision} · {formatTime(row.created_at)}
          {row.kind !== 'sweep' && params && ` · ${params}`}
        </Text>
      </Table.Td>
      {score ? (
        <>
          <Table.Td ta="right">{formatCount(score.trades)}</Table.Td>
          <Table.Td ta="right">{formatFigure(score.profit_factor)}</Table.Td>
          <Table.Td ta="right">{formatFigure(score.drawdown_percent, '%', 1)}</Table.Td>
          <Table.Td ta="right" pr="md">
            <Amount value={score.net_profit} currency={row.currency} signed />
          </Table.Td>
        </>
      ) : (
        <Table.Td colSpan={4} ta="right" pr="md">
          <StateTag state={row.state} />
        </Table.Td>
      )}
    </Table.Tr>
  );
}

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
  const [picked, setPicked] = useState<string[]>([]);
  const [, navigate] = useLocation();
  const pick = (id: string) =>
    setPicked(picked.includes(id) ? picked.filter((other) => other !== id) : [...picked, id].slice(-2));

  const comparable = query.data?.pages.flatMap((page) => page.backtests).filter(({ score }) => score) ?? [];
  const hint = comparable.length > 1 && picked.length < 2 && (
    <Text size="xs" c="dimmed">
      Tick two runs to compare them
    </Text>
  );
  const actions = (
    <>
      <Button variant="default" disabled={picked.length < 2} onClick={() => navigate(`/compare/${picked.join('/')}`)}>
        Compare two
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
        <Loaded query={query}>
          {({ pages }) => {
            const rows = pages.flatMap((page) => page.backtests);
            if (rows.length === 0) return <FirstRun strategyId={strategyId} />;
            return (
              <Table>
                <Table.Thead>
                  <Table.Tr>
                    <Table.Td />
                    <Table.Th>Run</Table.Th>
                    <Table.Th ta="right">Trades</Table.Th>
                    <Table.Th ta="right">Profit factor</Table.Th>
                    <Table.Th ta="right">Drawdown</Table.Th>
                    <Table.Th ta="right" pr="md">
                      Net profit
                    </Table.Th>
                  </Table.Tr>
                </Table.Thead>
                <Table.Tbody>
                  {rows.map((row) => (
                    <Row key={row.id} row={row} picked={picked.includes(row.id)} onPick={() => pick(row.id)} />
                  ))}
                </Table.Tbody>
              </Table>
            );
          }}
        </Loaded>
        <ShowMore query={query} />
      </Panel>
      {kind && <RunDialog kind={kind} initial={choiceOf(strategyId)} onClose={() => setKind(null)} />}
    </Screen>
  );
}
