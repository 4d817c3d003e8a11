import { afterAll, describe, expect, it } from 'vitest';
import { tempFolder } from '../support/files';
import { DEFECTS } from './defects';
import { FAULTS } from './dice';
import { simulate } from './run';
import { setStage } from './stage';

const SEEDS = 150;

/** Without these, a run that finds nothing shows nothing. A long run counts some rarer ones too. */
const SIGHTS = [
  'an exit that is done',
  'a resend after a requote',
  'slippage bounded by the headroom',
  'Flatten met at once',
  'Flatten met after an alert',
  'a second Flatten',
  'a Flatten called off',
  'a protection met at once',
  'a protection met after an alert',
  'a breach that credit would hide',
  'a card for a stray copy',
  'an answer that came before the order',
  'a sibling cancelled',
  'two alternatives that both filled',
  'a cancel price',
  'a first target',
  'a second target',
  'a stop moved by a rule',
  'a time stop',
  'a reverse that hedges',
  'a reverse that nets',
  'a reverse that only closed',
  'an addition to a net position',
  'an order that only reduces',
];

const [folder, otherFolder] = [tempFolder(), tempFolder()];
const stage = await setStage(folder.path);
afterAll(folder.remove);
afterAll(otherFolder.remove);

describe('the safety core against faulty brokers', { timeout: 0 }, () => {
  it(`breaks no invariant on ${SEEDS} seeds, in which every fault occurs`, async () => {
    const met = new Set<string>();
    let orders = 0;
    for (let seed = 0; seed < SEEDS; seed++) {
      const run = await simulate(seed, stage);
      expect(run.violations, `seed ${seed}`).toEqual([]);
      for (const what of run.met) met.add(what);
      orders += run.orders;
    }
    expect([...FAULTS, ...SIGHTS].filter((what) => !met.has(what))).toEqual([]);
    expect(orders).toBeGreaterThan(4 * SEEDS);
  });

  it('gives the same trace for the same seed, with the database’s shortcuts or without', async () => {
    const plain = await setStage(otherFolder.path, { shortcuts: false });
    const traces = new Set<string>();
    for (let seed = 1; seed <= 8; seed++) {
      const { trace } = await simulate(seed, stage);
      expect((await simulate(seed, plain)).trace).toEqual(trace);
      traces.add(JSON.stringify(trace));
    }
    expect(traces.size).toBe(8);
  });

  it.each(DEFECTS)('catches %s', async (_name, noticedAs, defect) => {
    let violations = '';
    for (let seed = 0; seed < SEEDS && !noticedAs.test(violations); seed++) {
      violations = (await simulate(seed, stage, defect)).violations.join('\n');
    }
    expect(violations).toMatch(noticedAs);
  });
});
