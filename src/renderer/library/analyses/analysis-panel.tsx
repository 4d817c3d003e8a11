import { Anchor, Drawer, Group, Select, Stack, Title } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useState } from 'react';
import type { Analysis, Sentiment } from '#shared/catalogue/context';
import { fromIso } from '#shared/units';
import { call, useOperation } from '../../kit/api/client';
import { FeedBadge, Tag } from '../../kit/components/badges';
import { ConfirmDialog } from '../../kit/components/confirm-dialog';
import { Hint, Muted, Verbatim } from '../../kit/components/layout';
import { QuotedMarkdown } from '../../kit/components/markdown';
import { Notes } from '../../kit/components/notes';
import { Loaded } from '../../kit/components/states';
import { formatShare } from '../../kit/format/figures';
import { formatTime } from '../../kit/format/times';
import { JobProgress } from '../../kit/jobs/job-progress';
import { useAccount } from '../../kit/state/desk';

const MOODS = { bullish: ['Bullish', 'teal'], bearish: ['Bearish', 'red'], neutral: ['Neutral', 'gray'] } as const;

function Mood({ sentiment: { bias, confidence, expires_at } }: { sentiment: Sentiment }) {
  const now = useAccount()?.market_time;
  const expired = now !== undefined && fromIso(expires_at) <= fromIso(now);
  return (
    <>
      <Tag color={MOODS[bias][1]}>{`${MOODS[bias][0]}, ${formatShare(confidence)} sure`}</Tag>
      <Tag color={expired ? 'yellow' : 'gray'}>{`${expired ? 'Expired' : 'Until'} ${formatTime(expires_at)}`}</Tag>
    </>
  );
}

function PromptLink({ analysisId }: { analysisId: string }) {
  const [opened, drawer] = useDisclosure();
  const query = useOperation('get_analysis_prompt', opened ? { analysis_id: analysisId } : null, { refresh: 'never' });
  return (
    <>
      <Anchor component="button" type="button" size="xs" onClick={drawer.open}>
        Show the prompt
      </Anchor>
      <Drawer opened={opened} onClose={drawer.close} size={760} title="What the model was sent">
        <Loaded query={query}>{({ prompt }) => <Verbatim>{prompt}</Verbatim>}</Loaded>
      </Drawer>
    </>
  );
}

function AnalysisBody({ analysis }: { analysis: Analysis }) {
  const { id, model, author, sentiment } = analysis;
  const [confirming, asking] = useDisclosure();
  return (
    <>
      <Group gap={6}>
        {sentiment && <Mood sentiment={sentiment} />}
        {analysis.backdated && <Tag color="yellow">Backdated</Tag>}
        <FeedBadge feed={analysis.feed} />
        <Hint>
          {analysis.symbol} · written by {model ? `${model} for ${author.name}` : author.name}
        </Hint>
      </Group>
      <QuotedMarkdown>{analysis.text}</QuotedMarkdown>
      {sentiment?.citations.map(({ title, url }) => (
        <Hint key={`${title} ${url}`} style={{ overflowWrap: 'anywhere' }}>
          Source: {url && url !== title ? `${title} (${url})` : title}
        </Hint>
      ))}
      <Notes notes={analysis.could_not_know} />
      <Group gap="md">
        {model && <PromptLink analysisId={id} />}
        <Anchor component="button" type="button" size="xs" onClick={asking.open}>
          Withdraw
        </Anchor>
      </Group>
      <ConfirmDialog
        opened={confirming}
        title="Withdraw this text?"
        confirm="Yes, withdraw it"
        run={() => call('discard_analysis', { analysis_id: id })}
        onClose={asking.close}
      >
        Sessions stop reading it, and read the one before it instead, if there is one.
      </ConfirmDialog>
    </>
  );
}

interface Props {
  title: string;
  subjectId: string;
  /** Why sessions would find it out of date. */
  stale?: string | null | undefined;
}

/** What was written for a package or profile, newest first, and the generation that is under way or last failed. */
export function AnalysisPanel({ title, subjectId, stale }: Props) {
  const query = useOperation('list_analyses', { subject_id: subjectId });
  const job = useOperation('list_jobs', { kind: 'generation' }).data?.jobs.find(
    ({ subject_id }) => subject_id === subjectId,
  );
  const [chosen, setChosen] = useState<{ id: string | null; newest: string | undefined }>();
  const all = query.data?.analyses ?? [];
  const newest = all[0];
  // A new analysis takes the place of an older one that was chosen.
  const shown = all.find(({ id }) => id === chosen?.id && chosen.newest === newest?.id) ?? newest;
  const jobMatters =
    job &&
    job.state !== 'done' &&
    (job.ended_at === null || !newest || fromIso(job.ended_at) > fromIso(newest.created_at));

  return (
    <Stack component="section" aria-label={title} className="panel" bg="var(--cs-canvas)" p="sm" gap="xs">
      <Group justify="space-between">
        <Title order={3}>{title}</Title>
        {shown && (
          <Select
            size="xs"
            w={200}
            aria-label="As of"
            allowDeselect={false}
            data={all.map(({ id, as_of }) => ({ value: id, label: `As of ${formatTime(as_of)}` }))}
            value={shown.id}
            onChange={(id) => setChosen({ id, newest: newest?.id })}
          />
        )}
      </Group>
      {jobMatters && <JobProgress jobId={job.id} />}
      {shown && stale && <Notes notes={[`Out of date for this account. ${stale}`]} />}
      <Loaded query={query}>
        {() =>
          shown ? (
            <AnalysisBody key={shown.id} analysis={shown} />
          ) : (
            <Muted>Nothing yet. Press Generate, or ask an agent to write it.</Muted>
          )
        }
      </Loaded>
    </Stack>
  );
}
