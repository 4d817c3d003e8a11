import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import type { Book } from '#engine/fills/book';
import { applyMove, type Move } from '#engine/fills/moves';
import type { Contract } from '#engine/market';
import { compare, RULES } from './compare';
import { EVENTS } from './events';
import { playOurs } from './ours';
import type { TheirOutcome } from './scenario';
import { scenariosOf } from './scenarios';
import { playTheirs } from './theirs';

const SCENARIOS = scenariosOf(100);

let atBestPrice: TheirOutcome[];
beforeAll(() => {
  atBestPrice = playTheirs(SCENARIOS, 'best_price');
}, 600_000);

function judge(theirs: TheirOutcome[], move = applyMove) {
  const verdicts = SCENARIOS.map((scenario, index) => ({
    name: scenario.name,
    verdict: compare(scenario, playOurs(scenario, move), theirs[index] as TheirOutcome),
  }));
  const counts: Record<string, number> = {};
  for (const { verdict } of verdicts) counts[verdict] = (counts[verdict] ?? 0) + 1;
  return { counts, unexplained: verdicts.filter(({ verdict }) => verdict.startsWith('unexplained')) };
}

test('95% of the scenarios are equal in fills and P&L, and a named rule explains each of the others', () => {
  const { counts, unexplained } = judge(atBestPrice);
  expect(unexplained).toEqual([]);
  console.log('With the best-price fill model:', counts);
  expect(counts.equal).toBeGreaterThanOrEqual(0.95 * SCENARIOS.length);
  expect(counts.tickPrice).toBeUndefined();
});

test('a named rule explains each difference from the default fill model too', { timeout: 600_000 }, () => {
  const { counts, unexplained } = judge(playTheirs(SCENARIOS, 'default'));
  expect(unexplained).toEqual([]);
  console.log('With the default fill model:', counts);
});

test.each(Object.values(RULES))('the manual has the rule: %s', (rule) => {
  expect(readFileSync('docs/practice.md', 'utf8')).toContain(`| ${rule} |`);
});

test.each(Object.entries(EVENTS))('in five equal scenarios or more, %s', (_name, happened) => {
  const showing = SCENARIOS.filter((scenario, index) => {
    const theirs = atBestPrice[index] as TheirOutcome;
    return happened(scenario, theirs) && compare(scenario, playOurs(scenario), theirs) === 'equal';
  });
  expect(showing.length).toBeGreaterThanOrEqual(5);
});

const DEFECTS: Record<string, (book: Book, contract: Contract, move: Move) => unknown> = {
  'alternatives outlive a fill': (book) => book.orders.map((order) => delete order.group),
  'a stop-limit has no limit': (book) =>
    book.orders.map((order) => order.trigger && Object.assign(order, { price: order.trigger, trigger: undefined })),
  'orders never expire': (book) => book.orders.map((order) => Object.assign(order, { expiresAt: null })),
  'a ladder loses its second target': (book) => book.positions.map(({ ladder }) => ladder?.splice(1, 1)),
  'a netting account hedges': (book) => Object.assign(book, { netting: false }),
  'stops slip by a point': (_, contract, move) => Object.assign(move, { slippage: contract.tickSize }),
  'the ask is the bid': (_, __, move) => Object.assign(move, { spread: 0 }),
  'commission is a cent a lot too high': (_, contract) => Object.assign(contract, { commissionPerLot: 3.51 }),
};

test.each(Object.entries(DEFECTS))('the comparison fails if %s', (_name, plant) => {
  const { unexplained } = judge(atBestPrice, (book, contract, move) => {
    plant(book, contract, move);
    applyMove(book, contract, move);
  });
  expect(unexplained).not.toEqual([]);
});
