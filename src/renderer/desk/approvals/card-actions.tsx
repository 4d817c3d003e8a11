import { Button, Group } from '@mantine/core';
import { useState } from 'react';
import type { Card } from '#shared/catalogue/approvals';
import { useAction } from '../../kit/api/client';
import { ArmedButton } from '../../kit/components/armed-button';
import { canEdit, editProposal } from '../ticket/edits';
import { NoteField } from '../ticket/note-field';

export function CardActions({ card }: { card: Card }) {
  const { request } = card;
  const decide = useAction('decide_trade_request');
  const [note, setNote] = useState('');
  const send = (decision: 'approve' | 'reject') =>
    decide.mutate({ request_id: request.request_id, decision, note, risk_shown: card.risk_amount ?? undefined });

  return (
    <>
      <NoteField value={note} onChange={(event) => setNote(event.currentTarget.value)} />
      <Group gap="xs" wrap="nowrap">
        <Button size="sm" variant="default" disabled={decide.isPending} onClick={() => send('reject')}>
          Reject
        </Button>
        {canEdit(request) && (
          <Button size="sm" variant="default" disabled={decide.isPending} onClick={() => editProposal(request, note)}>
            Edit
          </Button>
        )}
        <ArmedButton
          size="sm"
          flex={1}
          loading={decide.isPending}
          disabled={card.blockers.length > 0}
          onClick={() => send('approve')}
        >
          Approve
        </ArmedButton>
      </Group>
    </>
  );
}
