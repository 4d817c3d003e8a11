import { afterAll, describe, expect, it } from 'vitest';
import { sidecarCommand } from '../../mt5/terminal';
import { tempFolder } from '../../support/files';
import { DEFECTS } from '../defects';
import { simulate } from '../run';
import { setStage } from '../stage';
import { metaTraderRoute } from './route';

const SEEDS = 20;

const folder = tempFolder();
const stage = await setStage(folder.path, { openRoute: metaTraderRoute(folder.path, sidecarCommand()) });
afterAll(folder.remove);

describe('the safety core through the MetaTrader adapter and its sidecar', { timeout: 0 }, () => {
  it(`breaks no invariant on ${SEEDS} seeds`, async () => {
    let orders = 0;
    for (let seed = 0; seed < SEEDS; seed++) {
      const run = await simulate(seed, stage);
      expect(run.violations, `seed ${seed}`).toEqual([]);
      orders += run.orders;
    }
    expect(orders).toBeGreaterThan(3 * SEEDS);
  });

  it('gives the same trace for the same seed', async () => {
    for (const seed of [1, 2]) expect(await simulate(seed, stage)).toEqual(await simulate(seed, stage));
  });

  const planted = DEFECTS.filter(([name]) => /lost reply|more than was approved|credit as profit/.test(name));
  it.each(planted)('catches %s', async (_name, noticedAs, defect) => {
    let violations = '';
    for (let seed = 0; seed < 5 * SEEDS && !noticedAs.test(violations); seed++) {
      violations = (await simulate(seed, stage, defect)).violations.join('\n');
    }
    expect(violations).toMatch(noticedAs);
  });
});
