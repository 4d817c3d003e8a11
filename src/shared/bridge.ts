import type { Outcome } from './errors';
import type { AppEvent } from './events';

/** All that the renderer can do, over preload IPC in the desktop shell and over HTTP in a browser. */
export interface Bridge {
  call(operation: string, input: unknown): Promise<Outcome>;
  /** A path at which the app can read a file that the trader chose. */
  locate(file: File): Promise<Outcome<{ path: string }>>;
  /** `onLink` reports whether events are flowing; after a gap the renderer reloads what it shows. */
  listen(onEvent: (event: AppEvent) => void, onLink: (connected: boolean) => void): void;
}

export const IPC_CALL = 'countersign:call';
export const IPC_EVENT = 'countersign:event';

/** Mantine writes its theme into style elements, hence the inline styles. Scripts are ours alone. */
export const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "font-src 'self' data:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');
