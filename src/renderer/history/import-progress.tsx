import { Alert, Button, Group, Progress, Stack, Text } from '@mantine/core';
import { IconCheck } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { Output } from '../../shared/catalogue';
import { call, useAction } from '../api/client';
import { Loaded, Problem } from '../components/states';
import { counted, utcDate } from './series';

const POLL_MS = 200;

function Imported({ result: { bars, timeframe, symbol, from, to } }: { result: Output<'import_history'> }) {
  return (
    <Alert color="teal" p="xs" icon={<IconCheck size={16} />}>
      Imported {counted(bars, `${timeframe} bar`)} of {symbol}, from {utcDate(from)} to {utcDate(to)}.
    </Alert>
  );
}

export function ImportProgress({ jobId, onBack, onClose }: { jobId: string; onBack(): void; onClose(): void }) {
  const cancel = useAction('cancel_job');
  const query = useQuery({
    queryKey: ['get_job', { job_id: jobId }],
    queryFn: () => call('get_job', { job_id: jobId }),
    refetchInterval: ({ state }) => state.data?.job.state === 'running' && POLL_MS,
  });
  return (
    <Loaded query={query}>
      {({ job: { state, progress, step, result, error } }) => (
        <Stack gap="sm">
          {state === 'running' && <Progress value={(progress ?? 0) * 100} aria-label="Import" />}
          {state === 'running' && <Text size="sm">{step}…</Text>}
          {state === 'cancelled' && <Text size="sm">The import was cancelled, and nothing was stored.</Text>}
          {error && <Problem>{error.message}</Problem>}
          {result && <Imported result={result as Output<'import_history'>} />}
          <Group justify="flex-end" gap="xs">
            {state !== 'done' && (
              <Button variant="default" onClick={state === 'running' ? () => cancel.mutate({ job_id: jobId }) : onBack}>
                {state === 'running' ? 'Cancel the import' : 'Back'}
              </Button>
            )}
            <Button onClick={onClose}>{state === 'running' ? 'Continue in the background' : 'Done'}</Button>
          </Group>
        </Stack>
      )}
    </Loaded>
  );
}
