import { Button, Group } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { MessageView } from '../../shared/catalogue/messages';
import { call, showError } from '../api/client';
import { ArmedButton } from '../components/armed-button';

type Action = NonNullable<MessageView['action']>;

interface Choice {
  yes: string;
  no: string;
  answer(id: string, yes: boolean): Promise<unknown>;
}

const CHOICES: Record<Action['kind'], Choice> = {
  decide_request: {
    yes: 'Approve',
    no: 'Reject',
    answer: (request_id, yes) => call('decide_trade_request', { request_id, decision: yes ? 'approve' : 'reject' }),
  },
  settle_request: {
    yes: 'It was carried out',
    no: 'It was not',
    answer: (request_id, yes) =>
      call('settle_trade_request', { request_id, outcome: yes ? 'executed' : 'not_executed' }),
  },
  decide_suggestion: {
    yes: 'Apply',
    no: 'Dismiss',
    answer: (suggestion_id, yes) =>
      call('decide_risk_suggestion', { suggestion_id, decision: yes ? 'apply' : 'dismiss' }),
  },
};

export function MessageActions({ action }: { action: Action }) {
  const { yes, no, answer } = CHOICES[action.kind];
  const { mutate, isPending } = useMutation({
    mutationFn: (agreed: boolean) => answer(action.id, agreed),
    onError: showError,
  });
  return (
    <Group gap="xs" mt={4}>
      <Button variant="default" disabled={isPending} onClick={() => mutate(false)}>
        {no}
      </Button>
      <ArmedButton loading={isPending} onClick={() => mutate(true)}>
        {yes}
      </ArmedButton>
    </Group>
  );
}
