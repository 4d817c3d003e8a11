import { Button, Group, Stack, Text } from '@mantine/core';
import type { ResearchRun } from '#shared/catalogue/research';
import { useOperation } from '../../kit/api/client';
import { FeedBadge } from '../../kit/components/badges';
import { CopyTextButton } from '../../kit/components/copy-text-button';
import { Hint, Panel } from '../../kit/components/layout';
import { QuotedMarkdown } from '../../kit/components/markdown';
import { Notes } from '../../kit/components/notes';
import { Loaded } from '../../kit/components/states';
import { formatCost } from '../../kit/format/figures';
import { formatTime } from '../../kit/format/times';
import { JobProgress } from '../../kit/jobs/job-progress';
import { GiveToSession } from '../../library/learnings/give-to-session';
import { SavedLearnings } from '../../library/learnings/saved-learnings';
import { handToCopilot } from '../copilot/chat-state';

const askForPlaybook = ({ id, symbol }: ResearchRun) =>
  handToCopilot(
    `Read this research report on ${symbol}, and save a playbook drafted from its best setup. ` +
      'Say what the report leaves untested. Do not trade.',
    `/research/${id}`,
  );

function Sources({ run }: { run: ResearchRun }) {
  const cost = run.cost_usd === null ? '' : ` for ${formatCost(run.cost_usd)}`;
  return (
    <Stack gap={4} pt="sm" style={{ borderTop: '1px solid var(--cs-line)' }}>
      <Hint>
        Written by {run.model}
        {cost}. It saw: {[...run.steps, ...run.skills.map((name) => `the skill ${name}`)].join('; ')}.
      </Hint>
      {run.folder && (
        <Group gap="xs" wrap="nowrap">
          <Hint flex={1} className="wraps">
            Saved with its candles and charts in {run.folder}
          </Hint>
          <CopyTextButton text={run.folder}>Copy the path</CopyTextButton>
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
          actions={
            run.report && (
              <Group gap="xs">
                <GiveToSession field="research_run_ids" id={run.id} />
                <Button onClick={() => askForPlaybook(run)}>Draft a playbook</Button>
              </Group>
            )
          }
        >
          <Stack gap="sm">
            <Group gap="xs">
              <FeedBadge feed={run.feed} />
              <Text size="sm" className="wraps">
                {run.question}
              </Text>
            </Group>
            <Notes notes={notes} />
            {run.report === null ? (
              <JobProgress jobId={run.job_id} />
            ) : (
              <>
                <QuotedMarkdown>{run.report}</QuotedMarkdown>
                <SavedLearnings kind="research" id={run.id} />
                <Sources run={run} />
              </>
            )}
          </Stack>
        </Panel>
      )}
    </Loaded>
  );
}
