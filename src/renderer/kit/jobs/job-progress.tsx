import { Button, Group, Progress, Stack, Text } from '@mantine/core';
import { useEffect, useEffectEvent } from 'react';
import type { JobSummary, JobView } from '#shared/catalogue/jobs';
import { useAction } from '../api/client';
import { StateTag } from '../components/badges';
import { Hint } from '../components/layout';
import { Loaded } from '../components/states';
import { formatTime } from '../format/times';
import { forTrader } from '../format/wording';
import { useJob } from './use-jobs';

const STATES = {
  running: ['Running', 'indigo'],
  done: ['Done', 'teal'],
  failed: ['Failed', 'red'],
  cancelled: ['Cancelled', 'gray'],
  interrupted: ['Interrupted', 'yellow'],
} as const;

export const JobTag = ({ state }: Pick<JobSummary, 'state'>) => <StateTag look={STATES[state]} />;

export function JobRow({ job }: { job: JobSummary }) {
  const cancel = useAction('cancel_job');
  const percent = job.progress === null ? null : Math.floor(job.progress * 100);
  const origin = `${job.started_by.name}, ${formatTime(job.started_at)}`;
  return (
    <Stack gap={4}>
      <Group justify="space-between" gap="xs" wrap="nowrap">
        <Text size="sm" fw={500} truncate>
          {job.title}
        </Text>
        {job.state === 'running' ? (
          <Button
            size="compact-xs"
            variant="default"
            flex="none"
            loading={cancel.isPending}
            onClick={() => cancel.mutate({ job_id: job.id })}
          >
            Cancel
          </Button>
        ) : (
          <JobTag state={job.state} />
        )}
      </Group>
      {job.state === 'running' && (
        <Progress size="sm" value={percent ?? 100} animated={percent === null} aria-label={job.title} />
      )}
      <Group justify="space-between" gap="xs" wrap="nowrap" align="flex-start">
        <Text size="xs" c={job.state === 'failed' ? 'var(--cs-down)' : 'dimmed'} className="wraps">
          {forTrader(job.error?.message ?? job.step ?? origin)}
        </Text>
        {job.state === 'running' && percent !== null && <Hint flex="none">{`${percent}%`}</Hint>}
      </Group>
    </Stack>
  );
}

/** One job's progress, with Cancel, and then how it ended. `onEnd` runs once, whatever the ending. */
export function JobProgress({ jobId, onEnd }: { jobId: string; onEnd?(job: JobView): void }) {
  const query = useJob(jobId);
  const ended = query.data?.state === 'running' ? undefined : query.data;
  const announce = useEffectEvent((job: JobView) => onEnd?.(job));
  useEffect(() => {
    if (ended) announce(ended);
  }, [ended]);
  return <Loaded query={query}>{(job) => <JobRow job={job} />}</Loaded>;
}
