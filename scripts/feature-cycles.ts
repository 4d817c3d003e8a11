// dependency-cruiser's own rule for folders misses a cycle that runs through a feature's subfolder.
import { cruise, type ICruiseResult } from 'dependency-cruiser';

const FEATURE = '^src/(main|renderer)/[^/]+/[^/]+/';

const { output } = await cruise(['src/main', 'src/renderer'], {
  includeOnly: FEATURE,
  exclude: '\\.test\\.ts$',
  collapse: FEATURE,
  tsPreCompilationDeps: true,
});
const importsOf = new Map(
  (output as ICruiseResult).modules.map(({ source, dependencies }) => [
    source,
    dependencies.map(({ resolved }) => resolved).filter((feature) => feature !== source),
  ]),
);
if (importsOf.size === 0) throw new Error('No features were found. Run this from the root of the project.');

const done = new Set<string>();

function visit(feature: string, trail: string[]): void {
  if (trail.includes(feature)) {
    console.error(`Features form a cycle: ${[...trail.slice(trail.indexOf(feature)), feature].join(' → ')}`);
    process.exitCode = 1;
  } else if (!done.has(feature)) {
    for (const next of importsOf.get(feature) ?? []) visit(next, [...trail, feature]);
    done.add(feature);
  }
}

for (const feature of importsOf.keys()) visit(feature, []);
if (!process.exitCode) console.log(`${importsOf.size} features form no cycle.`);
