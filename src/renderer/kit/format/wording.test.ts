import { describe, expect, it } from 'vitest';
import { formatTime } from './times';
import { forTrader } from './wording';

describe('text for the trader', () => {
  it('gives each instant in their own time, and leaves a date or an impossible time as it is', () => {
    const local = formatTime('2025-06-02T10:00:00Z');
    expect(forTrader('From 2025-06-02T10:00:00Z, or 2025-06-02T12:00+02:00.')).toBe(`From ${local}, or ${local}.`);
    expect(forTrader('2025-06-02 and 2025-13-40T10:00Z')).toBe('2025-06-02 and 2025-13-40T10:00Z');
  });

  it.each([
    ['No AI provider is set up. The trader adds one.', 'No AI provider is set up. You can add one.'],
    ['Only the trader can lift the halt.', 'Only you can lift the halt.'],
    ['News cannot be reached: spawn my news ENOENT', 'News cannot be reached: the program my news was not found.'],
  ])('speaks to them, and not of them or in a system’s codes: %s', (written, read) => {
    expect(forTrader(written)).toBe(read);
  });

  it('leaves out only the advice that is meant for an agent', () => {
    expect(forTrader('No such symbol. Call list_symbols for the names. A later retry can help.')).toBe(
      'No such symbol.',
    );
    expect(forTrader('It is offline. Call your broker.')).toBe('It is offline. Call your broker.');
  });
});
