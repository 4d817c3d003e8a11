// Runs each *.bench.ts in this folder, or those named on the command line: npm run bench -- stdio
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import type { Figure } from './measure';

const wanted = process.argv.slice(2);
const names = readdirSync(import.meta.dirname).flatMap((file) => /^(.+)\.bench\.ts$/.exec(file)?.[1] ?? []);
const unknown = wanted.find((name) => !names.includes(name));
if (unknown) throw new Error(`There is no benchmark "${unknown}". Choose from: ${names.join(', ')}`);

function lineFor({ name, value, unit, atMost, atLeast, detail }: Figure): string {
  const met = value <= (atMost ?? Number.POSITIVE_INFINITY) && value >= (atLeast ?? Number.NEGATIVE_INFINITY);
  const bound = atMost === undefined ? atLeast !== undefined && `at least ${atLeast}` : `at most ${atMost}`;
  const verdict = bound ? `${bound} ${unit}: ${met ? 'met' : 'MISSED'}` : '';
  return `  ${name.padEnd(52)} ${`${Number(value.toPrecision(3))} ${unit}`.padStart(12)}  ${verdict}${detail ? `  (${detail})` : ''}`;
}

console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}`);
for (const name of wanted.length > 0 ? wanted : names) {
  console.log(name);
  const { default: measure } = await import(`./${name}.bench.ts`);
  for (const figure of await measure()) console.log(lineFor(figure));
}
