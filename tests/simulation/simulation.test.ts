import { afterAll, describe, expect, it } from 'vitest';
import type { Broker, BrokerSender } from '../../src/main/brokers/broker';
import { tempFolder } from '../support/files';
import { FAULTS, type Fault, simulate, templateDatabase } from './run';

const FIRST_SEED = Number(process.env.COUNTERSIGN_FIRST_SEED ?? 0);
const SEEDS = Number(process.env.COUNTERSIGN_SEEDS ?? 300);

const folder = tempFolder();
const databasePath = folder.file('app.db');
const options = { databasePath, template: templateDatabase(databasePath) };
afterAll(folder.remove);

const sending = (broker: Broker, send: BrokerSender['send']): Broker => ({ ...broker, sender: { send } });

const DEFECTS: [name: string, noticedAs: RegExp, defect: (broker: Broker) => Broker][] = [
  [
    'sending again after a lost reply',
    /sent twice/,
    (broker) =>
      sending(broker, (...order) =>
        broker.sender
          .send(...order)
          .then((result) => (result.outcome === 'unknown' ? broker.sender.send(...order) : result)),
      ),
  ],
  [
    'sending more than was approved',
    /not as approved/,
    (broker) =>
      sending(broker, (order, terms) =>
        broker.sender.send(order.kind === 'open' ? { ...order, volume: 1.5 } : order, terms),
      ),
  ],
  [
    'taking a lost reply for a refusal',
    /a fill is not recorded as done/,
    (broker) =>
      sending(broker, (...order) =>
        broker.sender
          .send(...order)
          .then((result) => (result.outcome === 'unknown' ? { ...result, outcome: 'refused' } : result)),
      ),
  ],
];

describe('the order path against a faulty broker', () => {
  it(`breaks no invariant on ${SEEDS} seeds, in which every fault occurs`, { timeout: 0 }, async () => {
    const faults = new Set<Fault>();
    let orders = 0;
    for (let seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
      const run = await simulate(seed, options);
      expect(run.violations, `seed ${seed}`).toEqual([]);
      for (const fault of run.faults) faults.add(fault);
      orders += run.orders;
    }
    expect(faults).toEqual(new Set(FAULTS));
    expect(orders).toBeGreaterThan(2 * SEEDS);
  });

  it('gives the same trace for the same seed', async () => {
    const traces = [];
    for (const seed of [1, 2, 3, 1, 2, 3]) traces.push((await simulate(seed, options)).trace);
    expect(traces.slice(0, 3)).toEqual(traces.slice(3));
    expect(new Set(traces).size).toBe(3);
  });

  it.each(DEFECTS)('catches %s', async (_name, noticedAs, defect) => {
    let violations = '';
    for (let seed = 0; seed < 60 && !noticedAs.test(violations); seed++) {
      violations = (await simulate(seed, { ...options, defect })).violations.join('\n');
    }
    expect(violations).toMatch(noticedAs);
  });
});
