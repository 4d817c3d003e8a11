/** The slots of the memory that a child shares with its watchdog. */
export const VITALS = { beat: 0, stallMs: 1, memoryMb: 2 } as const;

/** Marks the line on stderr in which the watchdog says why it ended the process. */
export const LAST_WORDS = 'watchdog: ';

export type Methods = Record<string, (input: never) => unknown>;

export interface Request {
  id: number;
  method: string;
  input: unknown;
}

export type Reply = { id: number } & ({ result: unknown } | { error: string } | { progress: number });
