import { AppError } from '#shared/errors';
import { systemClock } from '../../../platform/runtime/clock';
import { DISCONNECTED } from './failures';
import type { AccountInfo, Call, TerminalInfo } from './protocol';
import { type Launch, startSidecar } from './sidecar';

export interface Probe {
  terminal: TerminalInfo;
  account: AccountInfo;
  call: Call;
}

/** Looks at a terminal through a sidecar of its own. That sidecar has no login, so it can send nothing. */
export async function probe<T>(
  launch: Launch | string,
  signal: AbortSignal,
  read: (probe: Probe) => T | Promise<T>,
): Promise<T> {
  if (typeof launch === 'string') throw new AppError('unavailable', launch);
  const { call, stop } = startSidecar(launch, null, systemClock);
  signal.addEventListener('abort', stop);
  try {
    const { terminal, account } = await call('status', {});
    if (!terminal.connected || !account) throw new AppError('unavailable', DISCONNECTED);
    return await read({ terminal, account, call });
  } finally {
    signal.removeEventListener('abort', stop);
    await stop();
  }
}
