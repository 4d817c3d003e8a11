import { ActionIcon, Box, Indicator, Loader, Popover, Stack } from '@mantine/core';
import { IconListCheck } from '@tabler/icons-react';
import { JobRow } from './job-progress';
import { useTrayJobs } from './use-jobs';

/** The top bar's list of long work. It takes no room until there has been some. */
export function JobTray() {
  const jobs = useTrayJobs().data ?? [];
  if (jobs.length === 0) return null;
  const running = jobs.filter(({ state }) => state === 'running').length;
  return (
    <Indicator label={running} size={15} disabled={running === 0} zIndex={1}>
      <Popover width={340} position="bottom-end" shadow="md" trapFocus returnFocus>
        <Popover.Target>
          <ActionIcon
            variant="default"
            size={30}
            display="block"
            aria-label={running ? `Jobs, ${running} running` : 'Jobs'}
          >
            {running ? <Loader size={14} /> : <IconListCheck size={16} />}
          </ActionIcon>
        </Popover.Target>
        <Popover.Dropdown p={0}>
          <Stack
            component="ul"
            aria-label="Jobs"
            className="rows"
            tabIndex={0}
            gap={0}
            m={0}
            p={0}
            mah="70vh"
            style={{ overflowY: 'auto' }}
          >
            {jobs.map((job) => (
              <Box component="li" key={job.id} display="block" p="sm">
                <JobRow job={job} />
              </Box>
            ))}
          </Stack>
        </Popover.Dropdown>
      </Popover>
    </Indicator>
  );
}
