import { Group, Loader, Paper, Text } from '@mantine/core';
import { Fragment } from 'react';
import type { Card } from '#shared/catalogue/approvals';
import type { Entry } from '#shared/catalogue/copilot';
import { ApprovalCard } from '../../desk/approvals/approval-card';
import { OutcomeCard } from '../../desk/approvals/outcome-card';
import { Markdown } from '../../kit/components/markdown';
import { forTrader } from '../../kit/format/wording';
import { ToolRow } from './tool-row';

function Said({ entry }: { entry: Entry }) {
  if (entry.tool) return <ToolRow entry={entry} tool={entry.tool} />;
  if (entry.kind === 'copilot') return <Markdown>{entry.text}</Markdown>;
  if (entry.kind === 'notice') {
    return (
      <Text size="sm" c="var(--cs-warn)" className="wraps">
        {forTrader(entry.text)}
      </Text>
    );
  }
  return (
    <Paper bg="var(--mantine-color-gray-light)" px="sm" py={6} ml="xl" style={{ alignSelf: 'flex-end' }}>
      <Text size="sm" lineClamp={12} style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
        {entry.text}
      </Text>
    </Paper>
  );
}

interface Props {
  entries: Entry[];
  cards: Card[];
  streamed: string;
  busy: boolean;
}

export function Transcript({ entries, cards, streamed, busy }: Props) {
  const waits = entries.at(-1)?.tool?.status === 'asking' || entries.at(-1)?.tool?.status === 'running';
  return (
    <>
      {entries.map((entry) => {
        const requestId = entry.tool?.request_id;
        const card = cards.find(({ request }) => request.request_id === requestId);
        return (
          <Fragment key={entry.id}>
            <Said entry={entry} />
            {requestId && (
              <div id={requestId}>{card ? <ApprovalCard card={card} /> : <OutcomeCard requestId={requestId} />}</div>
            )}
          </Fragment>
        );
      })}
      {busy && streamed && <Markdown>{streamed}</Markdown>}
      {busy && !waits && (
        <Group role="status" aria-label="The Copilot is answering">
          <Loader type="dots" size="sm" />
        </Group>
      )}
    </>
  );
}
