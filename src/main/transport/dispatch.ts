import { type CallContext, catalogue, type Handlers, isOperationName } from '../../shared/catalogue';
import { AppError, messageOf, type Outcome } from '../../shared/errors';
import { didYouMean } from '../../shared/near-names';
import type { Log } from '../runtime/log';
import { parseArguments } from './arguments';
import type { Caller } from './callers';

export type Dispatch = (caller: Caller, operation: string, input: unknown, signal?: AbortSignal) => Promise<Outcome>;

/** The one door for every transport: access is checked, then arguments, and no error escapes. */
export function createDispatch(handlers: Handlers, log: Log): Dispatch {
  async function run(caller: Caller, name: string, input: unknown, signal: AbortSignal) {
    if (!isOperationName(name)) {
      const offered = Object.keys(catalogue).filter(
        (other) => isOperationName(other) && !caller.refusal(other, catalogue[other]),
      );
      throw new AppError(
        'unknown_operation',
        `There is no operation "${name.slice(0, 80)}".${didYouMean(name, offered)}`,
      );
    }
    const refusal = caller.refusal(name, catalogue[name]);
    if (refusal) throw new AppError('forbidden', refusal);
    const handler = handlers[name] as (input: unknown, context: CallContext) => unknown;
    return handler(parseArguments(catalogue[name].input, input), { actor: caller.actor, signal });
  }

  return async (caller, operation, input, signal = new AbortController().signal) => {
    try {
      return { result: await run(caller, operation, input, signal) };
    } catch (err) {
      if (err instanceof AppError) return { error: { code: err.code, message: err.message } };
      log.error({ err, operation }, 'An operation failed');
      return { error: { code: 'internal', message: `${operation} failed inside the app: ${messageOf(err)}` } };
    }
  };
}
