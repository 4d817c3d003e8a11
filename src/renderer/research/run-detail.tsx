import { Box, Button, CopyButton, Group, List, Stack, Text } from '@mantine/core';
import type { ResearchRun } from '../../shared/catalogue/research';
import { useOperation } from '../api/client';
import { FeedBadge } from '../components/badges';
import { formatTime } from '../components/figures';
import { Panel } from '../components/layout';
import { Markdown } from '../components/markdown';
import { Loaded } from '../components/states';
import { handToCopilot } from '../copilot/chat-state';
import { JobProgress } from '../jobs/job-progress';

const draftRequest = ({ id, symbol }: ResearchRun) =>
  `Read the research report on ${symbol} (get_research_run, run_id ${id}), and draft a playbook from its best ` +
  'setup with create_playbook. Say what the report leaves untested. Do not trade.';

function Sources({ run }: { run: ResearchRun }) {
  const cost = run.cost_usd === null ? '' : ` for ${run.cost_usd.toFixed(3)} USD`;
  return (
    <Stack gap={4} pt="sm" style={{ borderTop: '1px solid var(--cs-line)' }}>
      <Text size="xs" c="dimmed">
        Written by {run.model}
        {cost}. It saw: {[...run.steps, ...run.skills.map((name) => `the skill ${name}`)].join('; ')}.
      </Text>
      {run.folder && (
        <Group gap="xs" wrap="nowrap">
          <Text size="xs" c="dimmed" style={{ overflowWrap: 'anywhere' }}>
            Saved with its candles and charts in {run.folder}
          </Text>
          <CopyButton value={run.folder}>
            {({ copied, copy }) => (
              <Button size="compact-xs" variant="default" flex="none" onClick={copy}>
                {copied ? 'Copied' : 'Copy the path'}
              </Button>
            )}
          </CopyButton>
        </Group>
      )}
    </Stack>
  );
}

export function RunDetail({ runId }: { runId: string }) {
  const query = useOperation('get_research_run', { run_id: runId });
  return (
    <Loaded query={query}>
      {({ run, notes }) => (
        <Panel
          title={`${run.symbol} at ${formatTime(run.as_of)}`}
          actions={run.report && <Button onClick={() => handToCopilot(draftRequest(run))}>Draft a playbook</Button>}
        >
          <Stack gap="sm">
            <Group gap="xs">
              <FeedBadge feed={run.feed} />
              <Text size="sm" style={{ overflowWrap: 'anywhere' }}>
                {run.question}
              </Text>
            </Group>
            {notes.length > 0 && (
              <List size="xs" c="dimmed">
                {notes.map((note) => (
                  <List.Item key={note}>{note}</List.Item>
                ))}
              </List>
            )}
            {run.report === null ? (
              <JobProgress jobId={run.job_id} />
            ) : (
              <>
                <Box pl={10} style={{ borderLeft: '2px solid var(--cs-accent)' }}>
                  <Markdown>{run.report}</Markdown>
                </Box>
                <Sources run={run} />
              </>
            )}
          </Stack>
        </Panel>
      )}
    </Loaded>
  );
}
