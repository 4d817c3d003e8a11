import { join } from 'node:path';

/** A strategy as JavaScript, ready for the sandbox. */
export interface Program {
  code: string;
  sourceMap: string;
}

export const strategyResource = (installDir: string, file: string): string =>
  join(installDir, 'resources/strategies', file);

export const DECLARATIONS_FILE = 'countersign.d.ts';
