import { notifications } from '@mantine/notifications';
import {
  keepPreviousData,
  QueryClient,
  skipToken,
  useInfiniteQuery,
  useMutation,
  useQueries,
  useQuery,
} from '@tanstack/react-query';
import { useRef } from 'react';
import type { Arguments, OperationName, Output } from '#shared/catalogue';
import { holdsRefusedNumber, isSame } from '../format/numbers';
import { bridge } from './bridge';
import { resultOf } from './refusals';

export const queryClient = new QueryClient({
  // The app is on this machine, so the browser's idea of being offline is beside the point.
  defaultOptions: { queries: { retry: false, networkMode: 'always' }, mutations: { networkMode: 'always' } },
});

export async function call<Name extends OperationName>(name: Name, input: Arguments<Name>): Promise<Output<Name>> {
  // JSON would carry it as null, which switches a limit off.
  if (holdsRefusedNumber(input)) throw new Error('A number could not be read. Correct the marked field.');
  return resultOf(await bridge.call(name, input)) as Output<Name>;
}

export interface QueryOptions {
  /** When to read again: after every recorded change (the default), also as prices move, or never. */
  refresh?: 'changes' | 'ticks' | 'never';
  /** Keeps showing the last answer while the arguments change. */
  keepPrevious?: boolean;
}

/** Reads an operation and keeps it current. With null for `input` it waits. */
export const useOperation = <Name extends OperationName>(
  name: Name,
  input: Arguments<Name> | null,
  { refresh = 'changes', keepPrevious = false }: QueryOptions = {},
) =>
  useQuery<Output<Name>>({
    queryKey: [name, input],
    queryFn: input === null ? skipToken : () => call(name, input),
    meta: { refresh },
    placeholderData: keepPrevious ? keepPreviousData : undefined,
  });

/** Reads an operation once for each input, and again after every recorded change. */
export const useOperations = <Name extends OperationName>(name: Name, inputs: Arguments<Name>[]) =>
  useQueries({ queries: inputs.map((input) => ({ queryKey: [name, input], queryFn: () => call(name, input) })) });

type PagedName = { [Name in OperationName]: 'cursor' extends keyof Arguments<Name> ? Name : never }[OperationName];

/** Reads a list page by page. */
export const usePages = <Name extends PagedName>(
  name: Name,
  input: Arguments<Name>,
  { refresh = 'changes' }: QueryOptions = {},
) =>
  useInfiniteQuery({
    queryKey: [name, input, 'pages'],
    queryFn: ({ pageParam }): Promise<Output<Name>> => call(name, { ...input, cursor: pageParam }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => (page as { next_cursor: string | null }).next_cursor,
    meta: { refresh },
  });

export const showError = (error: Error): void =>
  void notifications.show({
    color: 'red',
    title: 'That did not work',
    message: error.message,
    autoClose: 10_000,
  });

/** The second click of a double click comes within this. */
const REPEAT_MS = 500;

interface TaskOptions {
  /** The caller shows the failure. Otherwise it is a notice. */
  inline?: boolean;
  /** Asking twice means twice, as with a step. */
  repeatable?: boolean;
}

/** Runs something that changes things. The same again is ignored while it runs and for a double click's time. */
export function useTask<Result, Input = void>(run: (input: Input) => Promise<Result>, options: TaskOptions = {}) {
  const last = useRef<{ input: Input; at: number; running: boolean }>(null);
  const { mutateAsync: _unguarded, ...task } = useMutation({
    mutationFn: run,
    onSuccess() {
      if (last.current) last.current.running = false;
    },
    onError(error) {
      last.current = null;
      if (!options.inline) showError(error);
    },
  });
  function mutate(input: Input, then?: { onSuccess(result: Result): void }): void {
    const earlier = last.current;
    const isRepeat =
      earlier && isSame(earlier.input, input) && (earlier.running || performance.now() - earlier.at < REPEAT_MS);
    if (isRepeat && !options.repeatable) return;
    last.current = { input, at: performance.now(), running: true };
    task.mutate(input, then);
  }
  return { ...task, mutate };
}

export const useAction = <Name extends OperationName>(name: Name, options?: TaskOptions) =>
  useTask((input: Arguments<Name>) => call(name, input), options);
