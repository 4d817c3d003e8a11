import { expect, test } from 'vitest';
import { holdsRefusedNumber, isSame, type NumberRules, readNumber, writeNumber } from './numbers';

const MONEY = { decimals: 2 };

test.each<[string, number, NumberRules?]>([
  ['2,890.50', 2890.5],
  ['2.890,50', 2890.5],
  ['2 890,50', 2890.5],
  ['2\u202f890,50', 2890.5],
  ['2’890.50', 2890.5],
  ['2890,5', 2890.5],
  ['1,234,567', 1_234_567],
  ['1.234.567', 1_234_567],
  ['1,500', 1500, MONEY],
  ['10,000', 10_000, { decimals: 0 }],
  ['1.085', 1.085],
  ['1,08512', 1.08512],
  ['0,125', 0.125],
  ['1234,567', 1234.567],
  ['.5', 0.5],
  ['7.', 7],
  [' +3\n', 3],
  ['2890.5000', 2890.5, MONEY],
  ['−0,5', -0.5, { min: -1 }],
  ['1,500.00 usd', 1500, { unit: 'USD' }],
  ['0.5%', 0.5, { unit: '%' }],
])('%j is %d', (text, value, rules) => {
  expect(readNumber(text, rules)).toEqual({ value });
});

test.each<[string, string, NumberRules?]>([
  ['1,500', '1,500 can be read two ways. Write 1500 or 1.5.'],
  ['154,325', 'Write 154325 or 154.325.', { decimals: 3 }],
  ['100.000', 'Write 100000 or 100.', MONEY],
  ['1,50,0', 'not a number'],
  ['1,500,25', 'not a number'],
  ['1.2.3', 'not a number'],
  ['1 5', 'not a number'],
  ['1e3', 'not a number'],
  ['0x10', 'not a number'],
  ['5k', 'not a number'],
  ['5 EUR', 'not a number', { unit: 'USD' }],
  ['-', 'not a number'],
  ['.', 'not a number'],
  ['-5', 'At least 0.'],
  ['601', 'At most 600.', { max: 600 }],
  ['2.5', 'whole number', { decimals: 0 }],
  ['2890.505', 'At most 2 decimals.', MONEY],
  ['9007199254740993', 'At most 15 digits.'],
  [' ', 'Give a number.', { required: true }],
])('%j is refused: %s', (text, cause, rules) => {
  expect(readNumber(text, rules)).toEqual({ value: Number.NaN, problem: expect.stringContaining(cause) });
});

test('an empty field is empty, and not zero', () => {
  expect(readNumber('')).toEqual({ value: '' });
});

test('a number is written with no exponent, grouping or binary noise', () => {
  expect([1e-7, 100_000, 0.1 + 0.2].map(writeNumber)).toEqual(['0.0000001', '100000', '0.3']);
});

test('a refused number is found at any depth, and is never the same as an empty one', () => {
  expect(holdsRefusedNumber({ rows: [{ bars: Number.NaN }] })).toBe(true);
  expect(holdsRefusedNumber({ rows: [{ bars: 0, name: 'NaN', level: null }] })).toBe(false);
  expect(isSame({ level: Number.NaN }, { level: null })).toBe(false);
});
