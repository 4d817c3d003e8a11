import pino from 'pino';

export type Log = Pick<pino.Logger, 'info' | 'warn' | 'error'>;

export const openLog = (path: string): Log =>
  pino({ base: null }, pino.destination({ dest: path, sync: true, mkdir: true, mode: 0o600 }));
