import { afterAll, describe, expect, it } from 'vitest';
import { tempFolder } from '../../support/files';
import { DEFECTS } from './simulation/defects';
import { CHANCES } from './simulation/dice';
import { simulate } from './simulation/run';
import { setStage } from './simulation/stage';

/** In 36, NinjaTrader lists an instrument's first position well after its fill. In 282, a session ends just after a fill. */
const SEEDS = [...Array.from({ length: 16 }, (_, seed) => seed + 1), 36, 282];

/** Without these, a run that finds nothing shows nothing. */
const SIGHTS = [
  'an entry filled in part',
  'a stop filled',
  'a target filled',
  'a take-profit that must rest',
  'a close that is done',
  'a close after a rejected stop',
  'a Flatten that is done',
];

const folder = tempFolder();
const stage = await setStage(folder.path);
afterAll(folder.remove);

describe('the safety core, the adapter and the add-on against a faulty NinjaTrader', { timeout: 600_000 }, () => {
  it(`breaks no invariant on ${SEEDS.length} seeds, in which every fault occurs`, async () => {
    const met = new Set<string>();
    for (const seed of SEEDS) {
      const run = await simulate(seed, stage);
      expect(run.violations, `seed ${seed}`).toEqual([]);
      for (const what of run.met) met.add(what);
    }
    expect([...Object.keys(CHANCES), ...SIGHTS].filter((what) => !met.has(what))).toEqual([]);
  });

  it('gives the same trace for the same seed', async () => {
    const { trace, orders } = await simulate(1, stage);
    expect(orders).toBeGreaterThan(0);
    expect((await simulate(1, stage)).trace).toEqual(trace);
  });

  it.each(DEFECTS)('catches %s', async (_name, noticedAs, plant) => {
    const defect = plant(folder);
    let violations = '';
    for (const seed of SEEDS)
      if (!noticedAs.test(violations)) violations = (await simulate(seed, stage, defect)).violations.join('\n');
    expect(violations).toMatch(noticedAs);
  });
});
