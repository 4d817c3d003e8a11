import { notifications } from '@mantine/notifications';
import { useState } from 'react';
import type { Arguments } from '../../shared/catalogue';
import type { RequestStatus } from '../../shared/request-states';
import { useAction } from '../api/client';
import type { Typed } from '../text/numbers';
import { forTrader } from '../text/wording';

export const numberOf = (typed: Typed): number | undefined => (typed === '' ? undefined : typed);

const wasRefused = (status: RequestStatus) => status === 'denied' || status === 'failed';

/** Sends the trader's own request. One key covers an attempt, so a double click or a retry after a lost reply sends once. */
export function useSubmission<Name extends 'place_order' | 'change_trade'>(name: Name, onSent: () => void) {
  const action = useAction<'place_order' | 'change_trade'>(name, { inline: true });
  const [key, setKey] = useState(() => crypto.randomUUID());
  const reasons = action.data && wasRefused(action.data.status) ? action.data.reasons : [];

  return {
    sending: action.isPending,
    problems: action.error ? [action.error.message] : reasons.map(({ message }) => forTrader(message)),
    send: (input: Arguments<Name>) =>
      action.mutate(
        { ...input, idempotency_key: key },
        {
          onSuccess({ status, summary }) {
            setKey(crypto.randomUUID());
            if (wasRefused(status)) return;
            const done = status === 'done';
            notifications.show({
              color: done ? 'teal' : 'yellow',
              title: done ? 'Done' : 'Not confirmed yet: see Messages',
              message: summary,
            });
            onSent();
          },
        },
      ),
  };
}
