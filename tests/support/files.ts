import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export function tempFolder() {
  const path = mkdtempSync(join(tmpdir(), 'countersign-test-'));
  return {
    path,
    file: (name: string) => join(path, name),
    write(name: string, content: string | Buffer): string {
      writeFileSync(join(path, name), content);
      return join(path, name);
    },
    remove: () => rmSync(path, { recursive: true, force: true, maxRetries: 5 }),
  };
}

/** The folder of real market files. Tests that need it are skipped without it. */
export const TEST_DATA = process.env.COUNTERSIGN_TEST_DATA;

export const realFile = (name: string): string => join(TEST_DATA ?? '', name);

/** A close, or [open, high, low, close]. */
export type ScriptedBar = number | [number, number, number, number];

export const SCRIPT_START = '2025-03-04T10:00:00Z';

/** The text of an MT5 "Export bars" file. A bare close makes a bar that runs straight from the previous one. */
export function exportedBars(
  script: ScriptedBar[],
  { start = SCRIPT_START, minutes = 5, spread = 10, digits = 5 } = {},
): string {
  let previous: number | undefined;
  const rows = script.map((bar, index) => {
    const open = previous ?? (bar as number);
    const prices = typeof bar === 'number' ? [open, Math.max(open, bar), Math.min(open, bar), bar] : bar;
    previous = prices[3];
    const [date = '', time] = new Date(Date.parse(start) + index * minutes * 60_000).toISOString().split(/[T.]/);
    return [
      date.replaceAll('-', '.'),
      time,
      ...prices.map((price) => price.toFixed(digits)),
      100 + index,
      0,
      spread,
    ].join('\t');
  });
  return ['<DATE>\t<TIME>\t<OPEN>\t<HIGH>\t<LOW>\t<CLOSE>\t<TICKVOL>\t<VOL>\t<SPREAD>', ...rows, ''].join('\r\n');
}
