import { Select, Stack, Text } from '@mantine/core';
import { useMemo, useState } from 'react';
import { TEST_JOB, testerResultSchema } from '../../shared/catalogue/drafts';
import { useOperation } from '../api/client';
import { EquityChart } from '../components/equity-chart';
import { formatTime } from '../components/figures';
import { PerformanceFigures } from '../components/performance-figures';
import { JobProgress } from '../jobs/job-progress';
import { useJob } from '../jobs/use-jobs';

function TestResult({ jobId }: { jobId: string }) {
  const stored = useJob(jobId).data?.result;
  const result = useMemo(() => testerResultSchema.safeParse(stored).data, [stored]);
  if (!result) return <JobProgress jobId={jobId} />;
  const { performance, currency, balance_curve, reported } = result;
  return (
    <>
      <PerformanceFigures performance={performance} currency={currency} />
      {balance_curve.length > 0 && (
        <EquityChart points={balance_curve} currency={currency} label="Balance" height={220} />
      )}
      <Text size="xs" c="dimmed">
        Worked out from the Strategy Tester’s deals. Your limits did not apply.
        {Object.entries(reported).map(([label, value]) => ` ${label}: ${value}.`)}
      </Text>
    </>
  );
}

/** A draft's tests. The newest is shown until another is chosen, and again when a newer one starts. */
export function TestList({ draftId }: { draftId: string }) {
  const { data } = useOperation('list_jobs', { kind: TEST_JOB, limit: 100 });
  const tests = data?.jobs.filter(({ subject_id }) => subject_id === draftId) ?? [];
  const newest = tests[0]?.id;
  const [choice, choose] = useState<{ id: string; newest: string }>();
  if (!newest) return null;
  const shown = choice?.newest === newest ? choice.id : newest;
  return (
    <Stack gap="sm" role="group" aria-label="Tests">
      <Select
        label="Test"
        allowDeselect={false}
        data={tests.map(({ id, title, started_at }) => ({ value: id, label: `${formatTime(started_at)} · ${title}` }))}
        value={shown}
        onChange={(id) => id && choose({ id, newest })}
      />
      <TestResult jobId={shown} />
    </Stack>
  );
}
