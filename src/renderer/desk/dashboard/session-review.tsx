import '../../library/editor/library.css';
import { Button, Stack } from '@mantine/core';
import type { SessionReview as Review } from '#shared/catalogue/reviews';
import { useAction, useOperation } from '../../kit/api/client';
import { Tag } from '../../kit/components/badges';
import { Hint, Muted, Panel, Quoted } from '../../kit/components/layout';
import { Markdown } from '../../kit/components/markdown';
import { Loaded, Problem } from '../../kit/components/states';
import { formatCost } from '../../kit/format/figures';
import { formatTime } from '../../kit/format/times';
import { JobProgress } from '../../kit/jobs/job-progress';
import { ContentDiff } from '../../library/editor/content-diff';
import { SavedLearnings } from '../../library/learnings/saved-learnings';

function Suggestion({ playbook_id, name, base_revision, why, before, after }: Review['suggestions'][number]) {
  const update = useAction('update_playbook');
  const playbook = useOperation('get_playbook', { playbook_id }).data?.playbook;
  const applied = Object.entries(after).every(
    ([field, text]) => playbook?.[field as keyof typeof after] === text.trim(),
  );
  const action = applied ? (
    <Tag color="teal">Applied</Tag>
  ) : playbook?.revision === base_revision ? (
    <Button loading={update.isPending} onClick={() => update.mutate({ playbook_id, base_revision, ...after })}>
      Apply
    </Button>
  ) : (
    <Tag color="gray">The playbook has changed since</Tag>
  );
  return (
    <Panel title={`Suggested for ${name}`} actions={action}>
      <Stack gap="xs">
        <Quoted>{why}</Quoted>
        <ContentDiff before={before} after={after} />
      </Stack>
    </Panel>
  );
}

export function SessionReview({ sessionId }: { sessionId: string }) {
  const start = useAction('review_session', { inline: true });
  return (
    <Loaded query={useOperation('get_session_review', { session_id: sessionId })}>
      {({ review, job_id: running }) => {
        const jobId = running ?? start.data?.job_id;
        return (
          <Stack gap="sm">
            <Muted>
              Your AI provider is sent the session’s playbooks and its latest 60 trades, with their reasoning and notes.
              Nothing changes until you apply it.
            </Muted>
            <Button
              mr="auto"
              disabled={running !== null}
              loading={start.isPending}
              onClick={() => start.mutate({ session_id: sessionId })}
            >
              {review ? 'Review again' : 'Review this session'}
            </Button>
            <Problem>{start.error}</Problem>
            {jobId && <JobProgress jobId={jobId} />}
            {review && (
              <>
                <Hint>
                  Written by a model, {formatTime(review.created_at)}, from {review.trades} closed
                  {review.cost_usd !== null && `, for ${formatCost(review.cost_usd)}`}
                </Hint>
                <Markdown>{review.text}</Markdown>
                <SavedLearnings kind="review" id={sessionId} />
                {review.suggestions.map((suggestion) => (
                  <Suggestion key={suggestion.playbook_id} {...suggestion} />
                ))}
              </>
            )}
          </Stack>
        );
      }}
    </Loaded>
  );
}
