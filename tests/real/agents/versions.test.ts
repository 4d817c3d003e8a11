import { execFileSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { PINNED, type Program, pathOf } from './programs';

it.each(Object.keys(PINNED) as Program[])('%s starts, and is the pinned version', (program) => {
  const printed = execFileSync(pathOf(program), ['--version'], { encoding: 'utf8', input: '' });
  expect(printed).toContain(PINNED[program].split('@').at(-1));
});
