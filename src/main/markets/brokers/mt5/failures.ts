import { AppError } from '#shared/errors';

/**
 * `no_reply`: the terminal was given the call and returned nothing. `lost`: the sidecar was given it, and then ended
 * or hung. With any other kind, the call is known to have changed nothing.
 */
type FailureKind = 'failed' | 'disconnected' | 'switched' | 'stopped' | 'no_reply' | 'lost';

export interface Failure {
  kind: FailureKind;
  /** The package's `last_error`, or 0. */
  code: number;
  message: string;
}

export const DISCONNECTED =
  'The terminal has no connection to the trade server. See the connection status at its bottom right.';

export const switchedTo = (present: string): string =>
  `The terminal is now logged in to ${present}. Log it back in with File > Login to Trade Account.`;

export const MISMATCH = -5;
const NOT_STARTED = -10003;

export const NO_ANSWER =
  'The terminal did not answer in time. Close any dialog that it shows, and run it as the same user.';

/** The package gives one code for a terminal that is missing and one that is silent, and no text for some paths. */
const notStarted = (message: string, terminalPath: string): string =>
  message.includes("didn't answer")
    ? NO_ANSWER
    : `No terminal could be started at ${terminalPath}. Install MetaTrader 5, or correct the path in Accounts > ` +
      'Connect MetaTrader 5.';

const ADVICE: Record<number, string> = {
  [-4]: 'The terminal does not have that data yet.',
  [MISMATCH]:
    'The terminal and the MetaTrader5 package do not match. Update the terminal, and press Update the package in ' +
    'Accounts > Connect MetaTrader 5. For a Python of your own, run: pip install --upgrade MetaTrader5',
  [-6]: 'The terminal is not logged in. Use its File > Login to Trade Account, and save the password there.',
  [-8]: 'Algo Trading is off in the terminal. Press Algo Trading on its toolbar.',
  [-10005]: NO_ANSWER,
};

const FIRST_IPC_CODE = -10000;
/** The package turns these down before anything leaves the PC: bad arguments, and Algo Trading off. */
const REFUSED_LOCALLY = [-2, -8];

function wordsFor({ kind, code, message }: Failure, terminalPath: string): string {
  if (kind === 'disconnected') return DISCONNECTED;
  if (kind === 'switched') return switchedTo(message);
  if (code === 0) return message;
  const known = code === NOT_STARTED ? notStarted(message, terminalPath) : ADVICE[code];
  const advice = known ?? (code <= FIRST_IPC_CODE ? 'The terminal has closed.' : 'The terminal refused a call.');
  return `${advice} (MetaTrader error ${code}: ${message.replace(/, $/, '')})`;
}

export class TerminalError extends AppError {
  /** If the call was an order, it may have reached the broker. */
  readonly inDoubt: boolean;
  /** Only a new sidecar can help. */
  readonly fatal: boolean;
  /** No call can succeed until something changes, so the account is offline. */
  readonly outage: boolean;
  readonly failure: Failure;

  constructor(failure: Failure, terminalPath = 'its path') {
    super('unavailable', wordsFor(failure, terminalPath));
    this.failure = failure;
    const { kind, code } = failure;
    this.inDoubt = kind === 'lost' || (kind === 'no_reply' && !REFUSED_LOCALLY.includes(code));
    this.fatal = kind === 'lost' || kind === 'stopped' || code === MISMATCH || code <= FIRST_IPC_CODE;
    this.outage = this.fatal || kind === 'disconnected' || kind === 'switched';
  }
}

/** For a call that a healthy terminal may have no answer to. An outage is still thrown. */
export const ifNotReady =
  <T>(fallback: T) =>
  (error: unknown): T => {
    if (error instanceof TerminalError && !error.outage) return fallback;
    throw error;
  };
