import { Group, Stack, Text } from '@mantine/core';
import { useState } from 'react';
import type { Fitness, Sweep, SweepRun } from '#shared/catalogue/backtests';
import { Hint } from '../../kit/components/layout';
import { ChoiceField } from '../../kit/components/picker';
import { formatCompact, formatFigure } from '../../kit/format/figures';
import { ShadedTable } from './shaded-table';
import { FITNESS_LABELS } from './wording';

const MAX_CELLS = 2500;

const formatFitness = (value: number, fitness: Fitness): string =>
  fitness === 'net_profit' ? formatCompact(value) : formatFigure(value);

function valuesOf(runs: SweepRun[], name: string | undefined): string[] {
  if (name === undefined) return [''];
  return [...new Set(runs.map(({ params }) => params[name]))]
    .sort((a, b) => Number(a) - Number(b) || String(a).localeCompare(String(b)))
    .map(String);
}

/** In-sample fitness over two parameters. `runs` come best first, so a cell shows the best over the others. */
export function HeatMap({ sweep: { swept, fitness }, runs }: { sweep: Sweep; runs: SweepRun[] }) {
  const [[across, down], setAxes] = useState([swept[0], swept[1]]);
  const cellOf = ({ params }: SweepRun) => `${params[across ?? '']}|${down === undefined ? '' : params[down]}`;
  const cells = Map.groupBy(runs, cellOf);
  const columns = valuesOf(runs, across);
  const rows = valuesOf(runs, down).map((name) => ({
    name,
    values: columns.map((column) => cells.get(`${column}|${name}`)?.[0]?.in_sample?.[fitness] ?? null),
  }));
  const axis = { size: 'xs', options: swept };

  return (
    <Stack gap="xs">
      {swept.length > 2 && (
        <Group>
          <ChoiceField
            label="Across"
            {...axis}
            value={across}
            onChange={(name) => setAxes([name, name === down ? across : down])}
          />
          <ChoiceField
            label="Down"
            {...axis}
            value={down}
            onChange={(name) => setAxes([name === across ? down : across, name])}
          />
        </Group>
      )}
      <Hint>
        {FITNESS_LABELS[fitness]} in sample, with {across} across{down && ` and ${down} down`}. Trust a broad region
        over a lone peak.
      </Hint>
      {columns.length * rows.length > MAX_CELLS ? (
        <Text size="sm">These two parameters have too many values to draw.</Text>
      ) : (
        <ShadedTable
          label="Heat map"
          corner={down ? `${down} ↓  ${across} →` : `${across} →`}
          columns={columns}
          rows={rows}
          neutral={fitness === 'profit_factor' ? 1 : 0}
          format={(value) => formatFitness(value, fitness)}
        />
      )}
    </Stack>
  );
}
