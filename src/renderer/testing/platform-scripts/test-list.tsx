import { Input } from '@mantine/core';
import { usePages } from '../../kit/api/client';
import { ShowMore } from '../../kit/components/states';
import { RunLink } from '../backtests/run-link';

/** A draft's runs in the Strategy Tester, newest first. Their results are on the Backtests screen. */
export function TestList({ draftId }: { draftId: string }) {
  const query = usePages('list_backtests', { draft_id: draftId, limit: 5 });
  const tests = query.data?.pages.flatMap(({ backtests }) => backtests) ?? [];
  if (tests.length === 0) return null;
  return (
    <Input.Wrapper label="Tests" labelElement="div" role="group" aria-label="Tests">
      <div className="rows">
        {tests.map((test) => (
          <RunLink key={test.id} {...test} />
        ))}
      </div>
      <ShowMore query={query} />
    </Input.Wrapper>
  );
}
