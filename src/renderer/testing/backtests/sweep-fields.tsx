import { Checkbox, SimpleGrid, Text } from '@mantine/core';
import { useState } from 'react';
import type { Input } from '#shared/catalogue';
import type { Sweep } from '#shared/catalogue/backtests';
import type { ParamSpec } from '#shared/catalogue/strategies';
import { Hint } from '../../kit/components/layout';
import { NumberField } from '../../kit/components/number-field';
import { ChoiceField } from '../../kit/components/picker';
import { ParamField, type StrategyChoice } from '../../kit/components/strategy-fields';
import { formatCount } from '../../kit/format/figures';
import { FITNESS_LABELS } from './wording';

const METHODS = { grid: 'Every combination', random: 'Random', genetic: 'Genetic' };
const VALIDATIONS = { holdout: 'The last 30%', walk_forward: 'Walk-forward', none: 'None' };
const ENDS = { min: 'From', max: 'To', step: 'Step' };

type Range = Record<keyof typeof ENDS, number>;
type Options = Pick<Input<'run_sweep'>, 'method' | 'fitness' | 'validation' | 'max_runs'> & { folds?: number };

const USUAL: Options = { method: 'grid', fitness: 'net_profit', validation: 'holdout', max_runs: 200 };
let lastUsed = USUAL;

const declaredRange = ({ initial, min, max, step }: ParamSpec): Range => ({
  min: min ?? Number(initial),
  max: max ?? Number(initial),
  step: step ?? 1,
});

/** How an earlier sweep searched and what it held out. */
function optionsLike({ method, fitness, folds, runs }: Sweep): Options {
  const searched = { method, fitness, max_runs: method === 'grid' ? USUAL.max_runs : Math.round(runs / folds.length) };
  if (folds.length > 1) return { ...searched, validation: 'walk_forward', folds: folds.length };
  return { ...searched, validation: folds[0]?.out_of_sample_to ? 'holdout' : 'none' };
}

/** With `like`, it starts as that sweep. Otherwise it starts as the last one that the trader set up. */
export function useSweepForm(specs: ParamSpec[], like?: Sweep | null) {
  const [options, setOptions] = useState(() => (like ? optionsLike(like) : lastUsed));
  /** Null for a parameter that was unticked. The first two start ticked, or those that were swept before. */
  const [edits, setEdits] = useState<Record<string, Range | null>>({});
  const rangeOf = (spec: ParamSpec) => {
    const edit = edits[spec.name];
    return edit === undefined && (like?.swept.includes(spec.name) ?? specs.indexOf(spec) < 2)
      ? declaredRange(spec)
      : (edit ?? null);
  };

  const ranges: Input<'run_sweep'>['ranges'] = {};
  let combinations = 1;
  for (const spec of specs) {
    const range = rangeOf(spec);
    if (!range) continue;
    const { min, max, step } = range;
    ranges[spec.name] = spec.type === 'number' ? { min, max, step } : [];
    combinations *= spec.type === 'number' ? Math.floor((max - min) / step + 1e-9) + 1 : (spec.choices?.length ?? 2);
  }
  return {
    input: { ...options, max_runs: options.method === 'grid' ? undefined : options.max_runs, ranges },
    combinations,
    rangeOf,
    setRange: (name: string, range: Range | null) => setEdits({ ...edits, [name]: range }),
    set(patch: Partial<Record<keyof Options, unknown>>) {
      lastUsed = { ...options, ...patch } as Options;
      setOptions(lastUsed);
    },
  };
}

interface Props {
  specs: ParamSpec[];
  sweep: ReturnType<typeof useSweepForm>;
  choice: StrategyChoice;
  onChange(choice: StrategyChoice): void;
}

function SweptParam({ spec, sweep, ...field }: Omit<Props, 'specs'> & { spec: ParamSpec }) {
  const { name } = spec;
  const range = sweep.rangeOf(spec);
  return (
    <SimpleGrid cols={4} spacing="sm" className="swept-param">
      <Checkbox
        label={`Sweep ${name}`}
        checked={range !== null}
        onChange={() => sweep.setRange(name, range ? null : declaredRange(spec))}
      />
      {!range && <ParamField spec={spec} {...field} />}
      {range && spec.type !== 'number' && <Text size="sm">Every value</Text>}
      {range &&
        spec.type === 'number' &&
        (['min', 'max', 'step'] as const).map((end) => (
          <NumberField
            key={end}
            required
            min={Number.NEGATIVE_INFINITY}
            aria-label={`${name}: ${ENDS[end]}`}
            leftSection={<Hint>{ENDS[end]}</Hint>}
            leftSectionWidth={48}
            value={range[end]}
            onChange={(value) => sweep.setRange(name, { ...range, [end]: Number(value) })}
          />
        ))}
    </SimpleGrid>
  );
}

export function SweepFields({ specs, ...props }: Props) {
  const { input, set, combinations } = props.sweep;
  const select = <Field extends 'method' | 'fitness' | 'validation'>(field: Field) => ({
    value: input[field],
    onChange: (value: string) => set({ [field]: value }),
  });
  const everyCombination = input.method === 'grid';
  return (
    <>
      {specs.map((spec) => (
        <SweptParam key={spec.name} spec={spec} {...props} />
      ))}
      <SimpleGrid cols={4} spacing="sm">
        <ChoiceField label="Search" options={METHODS} {...select('method')} />
        <NumberField
          label="Runs"
          required
          min={1}
          decimals={0}
          disabled={everyCombination}
          placeholder={Number.isFinite(combinations) ? formatCount(combinations) : ''}
          value={input.max_runs}
          onChange={(runs) => set({ max_runs: runs })}
        />
        <ChoiceField label="Rank by" options={FITNESS_LABELS} {...select('fitness')} />
        <ChoiceField label="Held out" options={VALIDATIONS} {...select('validation')} />
      </SimpleGrid>
    </>
  );
}
