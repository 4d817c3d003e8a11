import { Button, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { LegView } from '#shared/catalogue/execution';
import type { MessageView } from '#shared/catalogue/messages';
import { formatLots } from '#shared/units';
import { useAction, useOperation } from '../../kit/api/client';
import { ArmedButton } from '../../kit/components/armed-button';
import { Hint } from '../../kit/components/layout';
import { Problem } from '../../kit/components/states';
import { useAccounts } from '../../kit/state/desk';
import { Countdown } from '../approvals/countdown';
import { useCards } from '../approvals/use-approvals';
import { PreviewRows, PreviewWarnings } from '../ticket/preview';

type Action = NonNullable<MessageView['action']>;

interface ChoiceProps {
  yes: string;
  no: string;
  busy: boolean;
  blocked?: boolean;
  onAnswer(yes: boolean): void;
  children?: ReactNode;
}

function Choice({ yes, no, busy, blocked, onAnswer, children }: ChoiceProps) {
  return (
    <Group gap="xs" mt={4}>
      <Button variant="default" disabled={busy} onClick={() => onAnswer(false)}>
        {no}
      </Button>
      <ArmedButton loading={busy} disabled={blocked} onClick={() => onAnswer(true)}>
        {yes}
      </ArmedButton>
      {children}
    </Group>
  );
}

/** Decided on the card's own preview, at the present price. */
function Decision({ id: request_id }: { id: string }) {
  const card = useCards().data?.cards.find(({ request }) => request.request_id === request_id);
  const decide = useAction('decide_trade_request');
  if (!card) return null;
  const { request, preview, blockers } = card;
  const answer = (yes: boolean) =>
    decide.mutate({ request_id, decision: yes ? 'approve' : 'reject', risk_shown: card.risk_amount ?? undefined });
  return (
    <Stack gap={6} maw={520}>
      <PreviewRows preview={preview} />
      <PreviewWarnings preview={preview} />
      {blockers.map(({ code, message }) => (
        <Problem key={code}>{message}</Problem>
      ))}
      <Hint>Proposed by {request.requested_by.name}.</Hint>
      <Choice yes="Approve" no="Reject" busy={decide.isPending} blocked={blockers.length > 0} onAnswer={answer}>
        <Countdown from={request.created_at} until={request.expires_at} />
      </Choice>
    </Stack>
  );
}

const VERBS: Record<LegView['kind'], string> = { open: 'Open', close: 'Close', modify: 'Change', cancel: 'Cancel' };

/** Each unknown order is a question of its own: one broker's answer says nothing of another's. */
function Settlement({ id: request_id }: { id: string }) {
  const legs = useOperation('get_trade_request', { request_id }).data?.legs ?? [];
  const accounts = useAccounts();
  const settle = useAction('settle_trade_request');
  const unknown = legs.map((leg, place) => ({ ...leg, place })).filter(({ status }) => status === 'unknown');
  return unknown.map(({ place, account_id, kind, symbol, side, volume }) => {
    const account = accounts.find(({ id }) => id === account_id)?.name;
    const question = `${account}: ${VERBS[kind]} the ${symbol} ${side} of ${formatLots(volume)} lots`;
    const answer = (yes: boolean) =>
      settle.mutate({ request_id, leg: place, outcome: yes ? 'executed' : 'not_executed' });
    return (
      <Stack key={place} role="group" aria-label={question} gap={0} mt={4}>
        <Text size="sm">{question}</Text>
        <Choice yes="It was carried out" no="It was not" busy={settle.isPending} onAnswer={answer} />
      </Stack>
    );
  });
}

function Suggestion({ id: suggestion_id }: { id: string }) {
  const decide = useAction('decide_risk_suggestion');
  const answer = (yes: boolean) => decide.mutate({ suggestion_id, decision: yes ? 'apply' : 'dismiss' });
  return <Choice yes="Apply" no="Dismiss" busy={decide.isPending} onAnswer={answer} />;
}

const ACTIONS = { decide_request: Decision, settle_request: Settlement, decide_suggestion: Suggestion };

export function MessageActions({ action }: { action: Action }) {
  const Asked = ACTIONS[action.kind];
  return <Asked id={action.id} />;
}
