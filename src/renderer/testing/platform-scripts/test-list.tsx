import { Anchor, Group, Input, Text } from '@mantine/core';
import { Link } from 'wouter';
import type { BacktestRow } from '#shared/catalogue/backtests';
import { usePages } from '../../kit/api/client';
import { Amount } from '../../kit/components/figures';
import { ShowMore } from '../../kit/components/states';
import { formatTime } from '../../kit/format/times';
import { StateTag } from '../backtests/state-tag';
import { formatCount } from '../backtests/wording';

function Row({ id, revision, symbol, timeframe, created_at, score, currency, state }: BacktestRow) {
  return (
    <Group py={6} justify="space-between">
      <Anchor component={Link} href={`~/backtests/${id}`} size="sm">
        {symbol} {timeframe} · Revision {revision} · {formatTime(created_at)}
      </Anchor>
      {score ? (
        <Text size="sm">
          {formatCount(score.trades)} trades, <Amount value={score.net_profit} currency={currency} signed />
        </Text>
      ) : (
        <StateTag state={state} />
      )}
    </Group>
  );
}

/** A draft's runs in the Strategy Tester, newest first. Their results are on the Backtests screen. */
export function TestList({ draftId }: { draftId: string }) {
  const query = usePages('list_backtests', { draft_id: draftId, limit: 5 });
  const tests = query.data?.pages.flatMap(({ backtests }) => backtests) ?? [];
  if (tests.length === 0) return null;
  return (
    <Input.Wrapper label="Tests" labelElement="div" role="group" aria-label="Tests">
      <div className="rows">
        {tests.map((test) => (
          <Row key={test.id} {...test} />
        ))}
      </div>
      <ShowMore query={query} />
    </Input.Wrapper>
  );
}
