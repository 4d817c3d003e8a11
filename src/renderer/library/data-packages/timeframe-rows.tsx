import { Anchor, Checkbox, Group, Stack } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { type DataPackageContent, PACKAGE_LIMITS } from '#shared/catalogue/data-packages';
import type { IndicatorSpec } from '#shared/indicator-spec';
import { TIMEFRAMES, type Timeframe } from '#shared/timeframes';
import { Tag } from '../../kit/components/badges';
import { IndicatorPicker } from '../../kit/components/indicator-picker';
import { Hint } from '../../kit/components/layout';
import { ChoiceField } from '../../kit/components/picker';
import type { ItemForm } from '../editor/kind';
import { CountField, RemoveButton, RowsHeading } from './row-parts';

type Framed = Pick<DataPackageContent, 'timeframes' | 'indicator_values'>;
type Frame = DataPackageContent['timeframes'][number];

const MOST_USED: Timeframe[] = ['H1', 'H4', 'M15', 'D1', 'M5', 'W1'];

const labelOf = ({ name, params = {} }: IndicatorSpec) => [name.toUpperCase(), ...Object.values(params)].join(' ');

/** The picker is tall, so it stays folded behind a line that names what is chosen. */
function Indicators({ value, onChange }: { value: IndicatorSpec[]; onChange(value: IndicatorSpec[]): void }) {
  const [open, { toggle }] = useDisclosure();
  return (
    <>
      <Group gap={6}>
        {[...new Set(value.map(labelOf))].map((label) => (
          <Tag key={label} color="gray">
            {label}
          </Tag>
        ))}
        <Anchor component="button" type="button" size="xs" aria-expanded={open} onClick={toggle}>
          {open ? 'Done' : 'Choose indicators'}
        </Anchor>
      </Group>
      {open && <IndicatorPicker value={value} onChange={onChange} />}
    </>
  );
}

export function TimeframeRows({ form }: { form: Pick<ItemForm<Framed>, 'values' | 'set' | 'errorAt'> }) {
  const frames = form.values.timeframes;
  const isFree = (timeframe: Timeframe) => !frames.some((frame) => frame.timeframe === timeframe);
  const next = frames.length < PACKAGE_LIMITS.timeframes ? MOST_USED.find(isFree) : undefined;
  const add = (timeframe: Timeframe) =>
    form.set({ timeframes: [...frames, { timeframe, bars: 50, indicators: [], chart_image: false }] });

  function row(frame: Frame, index: number) {
    const change = (patch: Partial<Frame>) => form.set({ timeframes: frames.with(index, { ...frame, ...patch }) });
    return (
      <Stack key={index} role="group" aria-label={frame.timeframe} className="panel" p="sm" pt={6} gap="xs">
        <Group align="flex-start" gap="sm">
          <ChoiceField
            label="Timeframe"
            size="xs"
            w={100}
            options={TIMEFRAMES.filter((timeframe) => timeframe === frame.timeframe || isFree(timeframe))}
            value={frame.timeframe}
            onChange={(timeframe) => change({ timeframe })}
          />
          <CountField
            label="Bars"
            max={PACKAGE_LIMITS.bars}
            value={frame.bars}
            error={form.errorAt(`timeframes.${index}.bars`)}
            onChange={(bars) => change({ bars })}
          />
          <Checkbox
            label="Chart image"
            mt={28}
            checked={frame.chart_image}
            onChange={({ currentTarget }) => change({ chart_image: currentTarget.checked })}
          />
          {frames.length > 1 && (
            <RemoveButton what={frame.timeframe} onClick={() => form.set({ timeframes: frames.toSpliced(index, 1) })} />
          )}
        </Group>
        <Indicators value={frame.indicators} onChange={(indicators) => change({ indicators })} />
      </Stack>
    );
  }

  return (
    <>
      <RowsHeading title="Timeframes" add="Add a timeframe" onAdd={next && (() => add(next))} />
      {frames.map(row)}
      <Group align="flex-start" gap="sm" wrap="nowrap">
        <CountField
          label="Indicator values"
          max={PACKAGE_LIMITS.indicatorValues}
          value={form.values.indicator_values}
          error={form.errorAt('indicator_values')}
          onChange={(indicator_values) => form.set({ indicator_values })}
        />
        <Hint mt={30}>How many of each indicator’s latest values the agent gets.</Hint>
      </Group>
    </>
  );
}
