import type { Notice } from '../notice';

/** Takes notices to one service. */
export interface Courier {
  /** The least time between two messages that the service allows. */
  paceMs: number;
  isSetUp(): boolean;
  /** Throws `SlowDown` or `Refusal` where the service says so. Any other error is worth another try. */
  send(notice: Notice, signal: AbortSignal): Promise<void>;
}

export const SEND_TIMEOUT_MS = 20_000;

/** Sending the same thing again cannot help. */
export class Refusal extends Error {}

export class SlowDown extends Error {
  readonly waitMs: number;

  constructor(waitMs: number) {
    super(`The service asked for a pause of ${Math.ceil(waitMs / 1000)} s.`);
    this.waitMs = waitMs;
  }
}

export const isLoopback = (host: string): boolean => ['localhost', '127.0.0.1', '::1', '[::1]'].includes(host);

export function checkReachable(env: NodeJS.ProcessEnv, host: string): void {
  if (env.COUNTERSIGN_OFFLINE === '1' && !isLoopback(host)) {
    throw new Refusal('COUNTERSIGN_OFFLINE is set, so nothing leaves this machine.');
  }
}
