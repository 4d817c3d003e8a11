import { type CallContext, catalogue, type Handlers, isOperationName } from '#shared/catalogue';
import type { Operation } from '#shared/catalogue/operation';
import { AppError, messageOf, type Outcome } from '#shared/errors';
import type { Confirm } from '#shared/mcp-backend';
import { didYouMean } from '#shared/near-names';
import type { Log } from '../../platform/runtime/log';
import { parseArguments } from './arguments';
import type { Caller } from './callers';

export type Dispatch = (
  caller: Caller,
  operation: string,
  input: unknown,
  signal?: AbortSignal,
  confirm?: Confirm,
) => Promise<Outcome>;

const isAuthoring = (operation: Operation) => operation.authoring === true;

/** The one door for every transport: access is checked, then arguments, and no error escapes. */
export function createDispatch(handlers: Handlers, log: Log): Dispatch {
  async function run(caller: Caller, name: string, input: unknown, context: CallContext) {
    if (!isOperationName(name)) {
      const offered = Object.keys(catalogue).filter(
        (other) => isOperationName(other) && !isAuthoring(catalogue[other]) && !caller.refusal(other, catalogue[other]),
      );
      throw new AppError(
        'unknown_operation',
        `There is no operation "${name.slice(0, 80)}".${didYouMean(name, offered) || ' get_documentation lists them, under the topic "tools".'}`,
      );
    }
    const refusal = caller.refusal(name, catalogue[name]);
    if (refusal) throw new AppError('forbidden', refusal);
    if (
      isAuthoring(catalogue[name]) &&
      caller.actor.kind !== 'person' &&
      !(await handlers.get_settings({}, context)).settings.authoring
    )
      throw new AppError('forbidden', `${name} is absent until the trader switches authoring on, in the app.`);
    const handler = handlers[name] as (input: unknown, context: CallContext) => unknown;
    return handler(parseArguments(catalogue[name].input, input), context);
  }

  function unexpected(err: unknown, operation: string): AppError {
    log.error({ err, operation }, 'An operation failed');
    return new AppError('internal', `${operation} failed inside the app: ${messageOf(err)}`, {
      plain: `Something failed inside the app: ${messageOf(err)}`,
    });
  }

  return async (caller, operation, input, signal = new AbortController().signal, confirm = undefined) => {
    try {
      return { result: await run(caller, operation, input, { actor: caller.actor, signal, confirm }) };
    } catch (err) {
      const { code, message, forTrader } = err instanceof AppError ? err : unexpected(err, operation);
      return { error: { code, message, ...(caller.actor.kind === 'person' && forTrader) } };
    }
  };
}
