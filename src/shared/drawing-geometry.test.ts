import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Drawing } from './catalogue/drawings';
import { axisOf, closuresIn, labelOf, priceOnLine, shapeOf, shapesOf } from './drawing-geometry';
import { HOUR_MS, MINUTE_MS, toIso } from './units';

const MONDAY = Date.UTC(2025, 2, 3);

/** The bars of three weeks, from Monday to Friday. */
const weekdayBars = (step: number) =>
  Float64Array.from({ length: (21 * 24 * HOUR_MS) / step }, (_, index) => MONDAY + index * step).filter(
    (time) => new Date(time).getUTCDay() % 6 !== 0,
  );

const HOURS = weekdayBars(HOUR_MS);
const at = (bar: number, price: number) => ({ price, time: toIso(HOURS[bar] as number) });

describe('a line', () => {
  it('stands at one price on a short chart of any timeframe, however many weekends ago it began', () => {
    const bar = fc.integer({ min: 0, max: 110 });
    const property = fc.property(bar, bar, fc.constantFrom(5, 15, 60, 240), (first, length, minutes) => {
      const line = { points: [at(first, 100), at(first + length + 1, 110)] };
      const short = weekdayBars(minutes * MINUTE_MS).subarray(-56);
      const axis = axisOf(short, closuresIn(HOURS));
      const lastHour = HOURS.length - 4;
      expect(priceOnLine(line, axis, axis.indexAt(HOURS[lastHour] as number))).toBeCloseTo(
        100 + (10 * (lastHour - first)) / (length + 1),
        6,
      );
    });
    fc.assert(property, { seed: 21, numRuns: 60 });
  });

  it('keeps its bar when a point before the chart is turned into a time and back', () => {
    const axis = axisOf(HOURS.subarray(-56), closuresIn(HOURS));
    for (const index of [-300, -70, -1, 0, 30, 55]) expect(axis.timeAt(index)).toBe(HOURS[HOURS.length - 56 + index]);
    expect(axis.indexAt(axis.timeAt(70))).toBe(70);
  });
});

describe('a shape', () => {
  const plot = {
    axis: axisOf(HOURS),
    x: (bar: number) => bar * 10,
    y: (price: number) => 200 - price,
    left: 0,
    right: 500,
    top: 0,
    bottom: 200,
  };

  it('keeps the labels of close levels off each other, and off their lines', () => {
    const author = { kind: 'person', name: 'Trader' } as const;
    const labelsAt = (...prices: number[]) =>
      shapesOf(
        prices.map((price) => ({ id: `${price}`, symbol: 'X', kind: 'level', points: [{ price }], text: '', author })),
        plot,
        0,
      ).map(({ shape }) => shape.label);
    expect(labelsAt(100, 150)).toEqual([
      { x: 5, y: 95 },
      { x: 5, y: 45 },
    ]);
    expect(labelsAt(100, 107)).toEqual([
      { x: 5, y: 113 },
      { x: 5, y: 88 },
    ]);
    expect(labelsAt(100, 100, 100)).toEqual([
      { x: 5, y: 95 },
      { x: 5, y: 113 },
      { x: 165, y: 95 },
    ]);
  });

  it('runs on from a line’s end until it leaves the plot', () => {
    expect(shapeOf({ kind: 'line', points: [at(10, 100), at(20, 150)] }, plot)?.strokes).toEqual([
      { from: { x: 100, y: 100 }, to: { x: 200, y: 50 } },
      { from: { x: 200, y: 50 }, to: { x: expect.closeTo(300), y: expect.closeTo(0) }, dashed: true },
    ]);
  });

  it('bounds a zone by as many times as it has', () => {
    const areaOf = (...points: Drawing['points']) => shapeOf({ kind: 'zone', points }, plot)?.area;
    expect(areaOf({ price: 50 }, { price: 80 })).toEqual({ x: 0, y: 120, width: 500, height: 30 });
    expect(areaOf({ price: 50 }, at(10, 80))).toMatchObject({ x: 100, width: 400 });
    expect(areaOf(at(30, 50), at(10, 900))).toEqual({ x: 100, y: 0, width: 200, height: 150 });
  });

  it('is nothing for a drawing out of view', () => {
    expect(shapeOf({ kind: 'level', points: [{ price: 201 }] }, plot)).toBeNull();
    expect(shapeOf({ kind: 'note', points: [at(51, 100)] }, plot)).toBeNull();
    expect(shapeOf({ kind: 'zone', points: [at(51, 100), { price: 90 }] }, plot)).toBeNull();
    expect(shapeOf({ kind: 'line', points: [at(60, 100), at(70, 90)] }, plot)).toBeNull();
  });

  it('keeps a long label in view at the right edge, and clear of a rising line', () => {
    const labelAt = (text: string) => shapeOf({ kind: 'note', points: [at(45, 100)] }, plot, text)?.label;
    expect(labelAt('Low')).toEqual({ x: 455, y: 95 });
    expect(labelAt('x'.repeat(40))).toEqual({ x: 240, y: 95 });
    expect(shapeOf({ kind: 'line', points: [at(10, 100), at(20, 150)] }, plot)?.label.y).toBeGreaterThan(110);
  });

  it('is labelled with an agent’s name before its words', () => {
    const level: Drawing = {
      id: 'a',
      symbol: 'X',
      kind: 'level',
      points: [{ price: 1.5 }],
      text: 'Asian\nhigh',
      author: { kind: 'agent', name: 'Claude' },
    };
    expect(labelOf(level, 2)).toBe('Claude: Asian high 1.50');
  });
});
