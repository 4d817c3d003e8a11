import { globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';

const MAIN = join(import.meta.dirname, '../..');

/** Every module of ours that a constructor of an area imports a value from, and those constructors themselves. */
function wiredModules(): string[] {
  const constructors = globSync(['*/compose.ts', 'trading/safety-core.ts', 'app/wiring/app.ts'], { cwd: MAIN });
  const modules = constructors.flatMap((file) =>
    [...readFileSync(join(MAIN, file), 'utf8').matchAll(/^import \{[^}]*\} from '(\.[^']+)'/gm)].map(([, path]) =>
      join(MAIN, dirname(file), `${path}.ts`),
    ),
  );
  return [...new Set(modules)];
}

function holds(value: unknown, wanted: unknown, seen = new Set<unknown>()): boolean {
  if (value === wanted) return true;
  if (typeof value !== 'object' || value === null || seen.has(value)) return false;
  seen.add(value);
  return Object.values(Object.getOwnPropertyDescriptors(value)).some((field) => holds(field.value, wanted, seen));
}

test('of all the features, only the order path is handed the half of a broker that can send', async () => {
  const modules = wiredModules();
  // Test files share a worker's modules, so the spies go on fresh copies that no later file sees.
  vi.resetModules();
  onTestFinished(() => {
    for (const path of modules) vi.doUnmock(path);
    vi.resetModules();
  });
  for (const path of modules) vi.doMock(path, { spy: true });
  const { startRig } = await import('../../../../tests/support/rig');
  await startRig();

  const { createVenues } = await import('../../markets/accounts/venues');
  const { senderOf } = vi.mocked(createVenues).mock.results[0].value;
  const { yieldingTo } = await import('../../trading/terminal-guard/yielding');
  const senders = [senderOf, vi.mocked(yieldingTo).mock.results[0].value];
  const handed: string[] = [];
  for (const path of modules) {
    for (const [name, exported] of Object.entries(await import(path))) {
      if (vi.isMockFunction(exported) && senders.some((sender) => holds(exported.mock.calls, sender)))
        handed.push(name);
    }
  }
  expect(handed.sort()).toEqual(['composeSafetyCore', 'composeTrading', 'createTrading', 'yieldingTo']);
}, 120_000);
