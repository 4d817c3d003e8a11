import type { Outcome } from './errors';

/** Asks the person behind a caller a question that takes a yes or a no. */
export type Confirm = (question: string) => Promise<boolean>;

export type RawCall = (operation: string, input: unknown, signal?: AbortSignal, confirm?: Confirm) => Promise<Outcome>;

/** What stands behind an MCP server: the pipe to the app, or the app itself. */
export interface McpBackend {
  docsDir: string;
  tools(): object[];
  call: RawCall;
  /** False where a call would first have to start the app. */
  isRunning(): Promise<boolean>;
}
