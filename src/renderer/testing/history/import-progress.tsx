import { Alert, Button, Group, Stack } from '@mantine/core';
import { IconCheck } from '@tabler/icons-react';
import type { Output } from '#shared/catalogue';
import { FinePrint } from '../../kit/components/notes';
import { Loaded } from '../../kit/components/states';
import { counted } from '../../kit/format/figures';
import { utcDate } from '../../kit/format/times';
import { JobRow } from '../../kit/jobs/job-progress';
import { useJob } from '../../kit/jobs/use-jobs';

function Imported({ result: { bars, timeframe, symbol, from, to, notes } }: { result: Output<'import_history'> }) {
  return (
    <>
      <Alert color="teal" p="xs" icon={<IconCheck size={16} />}>
        Imported {counted(bars, `${timeframe} bar`)} of {symbol}, from {utcDate(from)} to {utcDate(to)}.
      </Alert>
      <FinePrint lines={notes} />
    </>
  );
}

export function ImportProgress({ jobId, onBack, onClose }: { jobId: string; onBack(): void; onClose(): void }) {
  return (
    <Loaded query={useJob(jobId)}>
      {(job) => (
        <Stack gap="sm">
          {job.result ? <Imported result={job.result as Output<'import_history'>} /> : <JobRow job={job} />}
          <Group justify="flex-end" gap="xs">
            {job.state !== 'running' && job.state !== 'done' && (
              <Button variant="default" onClick={onBack}>
                Back
              </Button>
            )}
            <Button onClick={onClose}>{job.state === 'running' ? 'Continue in the background' : 'Done'}</Button>
          </Group>
        </Stack>
      )}
    </Loaded>
  );
}
