import { CloseButton, Group, Select, Stack } from '@mantine/core';
import { useState } from 'react';
import { MAX_CHART_INDICATORS } from '#shared/catalogue/charts';
import { INDICATOR_CATEGORIES, type IndicatorSpec, PRICE_SOURCES, type PriceSource } from '#shared/indicator-spec';
import { useOperation } from '../api/client';
import { inWords } from '../format/wording';
import { Strong } from './layout';
import { NumberField } from './number-field';

const INSIDE = { withinPortal: false };

interface Props {
  value: readonly IndicatorSpec[];
  onChange(value: IndicatorSpec[]): void;
  max?: number;
}

export function IndicatorPicker({ value, onChange, max = MAX_CHART_INDICATORS }: Props) {
  const known = useOperation('list_indicators', {}, { refresh: 'never' }).data?.indicators ?? [];
  const [search, setSearch] = useState('');
  const choices = INDICATOR_CATEGORIES.map((category) => ({
    group: inWords(category),
    items: known
      .filter((each) => each.category === category)
      .map(({ name, title }) => ({
        value: name,
        label: title.toLowerCase().includes(name) ? title : `${title} (${name})`,
      })),
  }));

  return (
    <Stack gap="xs">
      <Select
        size="xs"
        aria-label="Add an indicator"
        placeholder={value.length < max ? 'Add an indicator' : `At most ${max} indicators`}
        disabled={value.length >= max}
        searchable
        selectFirstOptionOnChange
        nothingFoundMessage="No such indicator"
        comboboxProps={INSIDE}
        data={choices}
        value={null}
        searchValue={search}
        onSearchChange={setSearch}
        onChange={(name) => {
          if (name) onChange([...value, { name }]);
          setSearch('');
        }}
      />
      {value.map((spec, index) => {
        const about = known.find(({ name }) => name === spec.name);
        const title = about?.title ?? spec.name;
        const patch = (changes: Partial<IndicatorSpec>) => onChange(value.with(index, { ...spec, ...changes }));
        return (
          <Stack key={`${index}:${spec.name}`} gap={0} role="group" aria-label={title}>
            <Group justify="space-between" wrap="nowrap">
              <Strong title={about?.description}>{title}</Strong>
              <CloseButton
                size="sm"
                aria-label={`Remove ${title}`}
                onClick={() => onChange(value.toSpliced(index, 1))}
              />
            </Group>
            <Group gap="xs" align="flex-start">
              {Object.entries(about?.params ?? {}).map(([name, range]) => (
                <NumberField
                  key={name}
                  size="xs"
                  w={78}
                  label={inWords(name)}
                  required
                  min={range.min}
                  max={range.max}
                  decimals={range.integer ? 0 : undefined}
                  value={spec.params?.[name] ?? range.default}
                  onChange={(next) => patch({ params: { ...spec.params, [name]: Number(next) } })}
                />
              ))}
              {about?.source && (
                <Select
                  size="xs"
                  w={100}
                  label="Price"
                  allowDeselect={false}
                  comboboxProps={INSIDE}
                  data={PRICE_SOURCES.map((source) => ({ value: source, label: inWords(source) }))}
                  value={spec.source ?? about.source}
                  onChange={(source) => patch({ source: source as PriceSource })}
                />
              )}
            </Group>
          </Stack>
        );
      })}
    </Stack>
  );
}
