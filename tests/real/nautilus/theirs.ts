import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { PYTHON } from './program';
import type { Scenario, TheirOutcome } from './scenario';

/** `best_price` fills a limit order at the quote that reached it. `default` fills it at its own price. */
export function playTheirs(scenarios: Scenario[], fillModel: 'best_price' | 'default'): TheirOutcome[] {
  const printed = execFileSync(PYTHON, ['-B', '-W', 'ignore', join(import.meta.dirname, 'venue.py'), fillModel], {
    input: JSON.stringify(scenarios),
    encoding: 'utf8',
    maxBuffer: 2 ** 26,
  });
  return JSON.parse(printed);
}
