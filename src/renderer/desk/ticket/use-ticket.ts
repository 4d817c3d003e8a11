import { useDebouncedValue } from '@mantine/hooks';
import { notifications } from '@mantine/notifications';
import { useEffect, useEffectEvent, useState } from 'react';
import type { Arguments } from '#shared/catalogue';
import type { RequestView } from '#shared/catalogue/execution';
import { NOT_COPIED } from '#shared/trading';
import { useAction, useOperation } from '../../kit/api/client';
import { place, Refusal } from '../../kit/api/refusals';
import { hasGone, outcomeOf } from './outcome';

const SENT_BY = { preview_order: 'place_order', preview_change: 'change_trade' } as const;
const TYPING_PAUSE_MS = 150;
const LOST = 'The app’s answer was lost, so this may have been sent. The ticket says so as soon as the app is back.';

type Previewer = keyof typeof SENT_BY;

function announce(request: RequestView): void {
  const { status, legs, summary, notes } = request;
  const skipped = notes.filter((note) => note.startsWith(NOT_COPIED));
  const inFull = status === 'done' && legs.every((leg) => leg.status === 'done') && skipped.length === 0;
  const isOver = status === 'done' || status === 'failed';
  notifications.show({
    color: inFull ? 'teal' : 'yellow',
    title: inFull ? 'Done' : isOver ? 'Partly done' : 'Not confirmed yet',
    message: [`${summary}.`, outcomeOf(request), ...skipped].join(' '),
    autoClose: inFull ? undefined : false,
  });
}

/** One key covers an attempt, so a double click or a retry sends once, and a lost reply can be asked about. */
function useSending(name: (typeof SENT_BY)[Previewer], onSent: () => void) {
  const action = useAction(name, { inline: true });
  const [key, setKey] = useState(() => crypto.randomUUID());
  const [refusal, setRefusal] = useState<Error | null>(null);
  const inquiry = useOperation('find_own_request', action.error && { idempotency_key: key });
  const answer = action.data ?? (action.error && inquiry.data?.request);

  const conclude = useEffectEvent((request: RequestView) => {
    action.reset();
    setKey(crypto.randomUUID());
    const refused = ['denied', 'failed'].includes(request.status) && !request.legs.some(hasGone);
    if (refused) return setRefusal(new Error(outcomeOf(request)));
    announce(request);
    onSent();
  });
  useEffect(() => {
    if (answer) conclude(answer);
  }, [answer]);

  // The error itself is shown only once the app has said that nothing was made under the key.
  const neverMade = inquiry.data?.request === null && !inquiry.isFetching;
  const failure = action.error && (inquiry.error ? new Error(LOST) : neverMade ? action.error : null);
  return {
    sending: action.isPending,
    problem: failure ?? refusal,
    send(input: Arguments<typeof name>) {
      setRefusal(null);
      action.mutate({ ...input, idempotency_key: key });
    },
  };
}

/**
 * Previews what a ticket holds, and sends exactly what that preview listed. `input` is null while it is incomplete.
 * The preview is the ticket's check: its refusals go beside the `fields` that are shown.
 */
export function useTicket<Name extends Previewer>(
  name: Name,
  input: Arguments<Name> | null,
  fields: string[],
  onSent: () => void,
) {
  const asked = input && JSON.stringify(input);
  const [settled] = useDebouncedValue(asked, TYPING_PAUSE_MS);
  const query = useOperation<Previewer>(name, settled ? JSON.parse(settled) : null, {
    refresh: 'ticks',
    keepPrevious: true,
  });
  const { sending, problem, send } = useSending(SENT_BY[name], onSent);
  const shown = input && !query.error ? query.data : undefined;
  const preview_id = settled === asked && !query.isPlaceholderData ? shown?.preview_id : null;
  const denials = shown?.reasons.map((reason) => new Refusal(reason)) ?? [];

  return {
    shown,
    sending,
    ...place(
      [...denials, problem, input && query.error].filter((refusal) => refusal !== null),
      fields,
    ),
    confirm: input && preview_id ? (note: string | undefined) => send({ ...input, preview_id, note }) : null,
  };
}
