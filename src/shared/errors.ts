/** Every way an operation can fail, with its HTTP status and whether calling again can help. */
export const ERRORS = {
  invalid_input: { status: 400, retryable: false },
  unauthorized: { status: 401, retryable: false },
  forbidden: { status: 403, retryable: false },
  not_found: { status: 404, retryable: false },
  unknown_operation: { status: 404, retryable: false },
  unknown_symbol: { status: 404, retryable: false },
  conflict: { status: 409, retryable: false },
  too_large: { status: 413, retryable: false },
  bad_file: { status: 422, retryable: false },
  rate_limited: { status: 429, retryable: true },
  internal: { status: 500, retryable: false },
  unavailable: { status: 503, retryable: true },
} as const;

export type ErrorCode = keyof typeof ERRORS;

/** What the trader's screens show of an error. Agents are sent none of it. */
export interface ForTrader {
  /** Stands in for a message that names a tool, an argument or an id. */
  plain?: string;
  /** The sentence to show beside each field at fault, by the argument's path. */
  fields?: Record<string, string>;
}

export interface ErrorBody extends ForTrader {
  code: ErrorCode;
  message: string;
}

/** A failure whose message is written for the caller: it names the cause and what to do next. */
export class AppError extends Error {
  readonly code: ErrorCode;
  readonly forTrader: ForTrader;

  /** With `field`, the whole sentence goes beside that argument's field. */
  constructor(code: ErrorCode, message: string, options: ErrorOptions & ForTrader & { field?: string } = {}) {
    super(message, options);
    const { plain, field, fields } = options;
    this.code = code;
    this.forTrader = { plain, fields: field ? { [field]: plain ?? message } : fields };
  }
}

export const hasCode = (error: unknown, ...codes: ErrorCode[]): error is AppError =>
  error instanceof AppError && codes.includes(error.code);

/** For `catch`, where a refusal only means that there is nothing to show. A fault of the app's own goes on. */
export function nullIfRefused(error: unknown): null {
  if (error instanceof AppError) return null;
  throw error;
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const notFound = (what: string, id: string, listOperation: string): AppError =>
  new AppError('not_found', `There is no ${what} with the id "${id}". Call ${listOperation} for the ids.`, {
    plain: `That ${what} does not exist.`,
  });

export const emptyPeriod = (message: string): AppError =>
  new AppError('invalid_input', message, { field: 'to', plain: 'The period must end after it starts.' });

/** A call's result in a form that survives IPC and the pipe, which both lose an Error's fields. */
export type Outcome<T = unknown> = { result: T } | { error: ErrorBody };

export function unwrap<T>(outcome: Outcome<T>): T {
  if ('error' in outcome) throw new AppError(outcome.error.code, outcome.error.message, outcome.error);
  return outcome.result;
}
