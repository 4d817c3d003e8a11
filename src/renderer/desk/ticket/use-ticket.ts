import { useDebouncedValue } from '@mantine/hooks';
import { notifications } from '@mantine/notifications';
import { useEffect, useEffectEvent, useState } from 'react';
import type { Arguments } from '#shared/catalogue';
import type { RequestView } from '#shared/catalogue/execution';
import { NOT_COPIED } from '#shared/trading';
import { call, useOperation } from '../../kit/api/client';
import { holdsRefusedNumber } from '../../kit/format/numbers';
import { type FormOf, useForm } from '../../kit/forms/use-form';
import { faultsOf } from './faults';
import { hasGone, outcomeOf } from './outcome';

const SENT_BY = { preview_order: 'place_order', preview_change: 'change_trade' } as const;
const TYPING_PAUSE_MS = 150;
const LOST = 'The app’s answer was lost, so this may have been sent. The ticket says so as soon as the app is back.';

type Previewer = keyof typeof SENT_BY;

/** What a ticket's values ask for. With a `lack`, it is not previewed, and the lack says what to fill in. */
export interface Asking<Name extends Previewer> {
  input: Arguments<Name>;
  lack?: string | undefined;
}

/** What a group of fields needs of its ticket. */
export interface Fields<Values extends object> {
  values: Values;
  field(path: string): ReturnType<FormOf<object>['getInputProps']>;
  set(values: Partial<Values>): void;
}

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
  const [key, setKey] = useState(() => crypto.randomUUID());
  const [refusal, setRefusal] = useState<Error | null>(null);
  const [error, setError] = useState<Error | null>(null);
  const inquiry = useOperation('find_own_request', error && { idempotency_key: key });
  const found = error && inquiry.data?.request;

  function conclude(request: RequestView): void {
    setError(null);
    setKey(crypto.randomUUID());
    const refused = ['denied', 'failed'].includes(request.status) && !request.legs.some(hasGone);
    setRefusal(refused ? new Error(outcomeOf(request)) : null);
    if (refused) return;
    announce(request);
    onSent();
  }
  const concludeLate = useEffectEvent(conclude);
  useEffect(() => {
    if (found) concludeLate(found);
  }, [found]);

  // The error itself is shown only once the app has said that nothing was made under the key.
  const neverMade = inquiry.data?.request === null && !inquiry.isFetching;
  const failure = error && (inquiry.error ? new Error(LOST) : neverMade ? error : null);
  return {
    problem: failure ?? refusal,
    send(input: Arguments<typeof name>): Promise<void> {
      setRefusal(null);
      setError(null);
      return call(name, { ...input, idempotency_key: key }).then(conclude, setError);
    },
  };
}

interface Options<Name extends Previewer, Values> {
  initial: Values;
  ask(values: Values): Asking<Name>;
  onSent(): void;
}

export type Ticket = Omit<ReturnType<typeof useTicket>, 'values' | 'set' | 'input'>;

/**
 * A form that previews what it holds, and sends exactly what that preview listed. The preview is its check. It has no
 * `Form` around it, so that Enter in a field sends no order.
 */
export function useTicket<Name extends Previewer, Values extends { note: string }>(
  name: Name,
  { initial, ask, onSent }: Options<Name, Values>,
) {
  const { problem, send } = useSending(SENT_BY[name], onSent);
  const form = useForm({
    initial,
    async save({ note }): Promise<void> {
      if (preview_id) await send({ ...input, preview_id, note });
    },
  });
  const { input, lack } = ask(form.values);
  const asked = lack || holdsRefusedNumber(input) ? null : JSON.stringify(input);
  const [settled] = useDebouncedValue(asked, TYPING_PAUSE_MS);
  const query = useOperation<Previewer>(name, settled ? JSON.parse(settled) : null, {
    refresh: 'ticks',
    keepPrevious: true,
  });
  const shown = asked && !query.error ? query.data : undefined;
  const preview_id = settled === asked && !query.isPlaceholderData ? shown?.preview_id : null;
  const failures = [problem, asked === null ? null : query.error].filter((failure) => failure !== null);
  const { errors, problems } = faultsOf(input, shown?.reasons ?? [], failures);

  return {
    values: form.values,
    field: (path: string) => ({ ...form.getInputProps(path), error: errors[path] }),
    set: (values: Partial<Values>) => form.setValues(values),
    input,
    lack,
    shown,
    problems,
    sending: form.saving,
    confirm: preview_id ? () => form.submit() : null,
  };
}
