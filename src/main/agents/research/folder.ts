import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { resolveIndicator } from '#engine/indicators/registry';
import { formatDate } from '#shared/format';
import { toIso } from '#shared/units';
import type { ChartImage } from '../../markets/prices/chart-image/chart-image';
import type { Material } from './material';
import { candleTable } from './tools';

const DRAWN_BARS = 150;
const DRAWN_INDICATORS = [{ name: 'ema', params: { period: 50 } }, { name: 'atr' }].map(resolveIndicator);

/** PNG files by name, one for each timeframe. */
export async function drawCharts(chartImage: ChartImage, material: Material): Promise<Map<string, Buffer>> {
  const charts = new Map<string, Buffer>();
  for (const [timeframe, bars] of material.series) {
    const { data } = await chartImage({
      ...material,
      timeframe,
      bars,
      count: DRAWN_BARS,
      indicators: DRAWN_INDICATORS,
    });
    charts.set(`${timeframe}.png`, Buffer.from(data, 'base64'));
  }
  return charts;
}

/** A symbol's name is the broker's, and may hold characters that a path may not. */
export const folderOf = (root: string, { symbol, asOf }: Material, runId: string): string =>
  join(root, `${symbol.replace(/[^\w-]/g, '_')}-${formatDate(asOf)}-${runId}`);

export async function saveFolder(folder: string, material: Material, report: string, charts: Map<string, Buffer>) {
  const { symbol, asOf, feed, gaps, series } = material;
  const heading = [`# ${symbol} at ${toIso(asOf)}`, [`Written by a model, from the ${feed} feed.`, ...gaps].join(' ')];
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, 'report.md'), `${[...heading, report].join('\n\n')}\n`);
  for (const [timeframe, bars] of series) await writeFile(join(folder, `${timeframe}.csv`), candleTable(bars));
  for (const [name, png] of charts) await writeFile(join(folder, name), png);
}
