import { basename, dirname } from 'node:path';
import type { Writable } from 'node:stream';
import pino from 'pino';
import { createStream } from 'rotating-file-stream';

export type Log = Pick<pino.Logger, 'info' | 'warn' | 'error'>;

export function openLog(path: string): Log {
  const file: Writable = createStream(basename(path), { path: dirname(path), size: '5M', rotate: 3, mode: 0o600 });
  // A full disk must not take the app down with its log.
  file.on('error', () => {});
  return pino({ base: null }, file);
}
