import { SegmentedControl, Select, type SelectProps } from '@mantine/core';
import type { Choice } from '../state/choices';

export const optionsOf = <Value extends string>(labels: Record<Value, string>) =>
  Object.entries<string>(labels).map(([value, label]) => ({ value: value as Value, label }));

interface FieldProps<Value extends string> extends Omit<SelectProps, 'data' | 'value' | 'onChange'> {
  /** The values, or each value's label. */
  options: readonly Value[] | Record<Value, string>;
  value?: Value | null;
  onChange(value: Value): void;
}

/** A field whose choice can be changed, and never cleared. */
export function ChoiceField<Value extends string>({ options, onChange, ...select }: FieldProps<Value>) {
  const data = Array.isArray(options) ? options : optionsOf(options as Record<Value, string>);
  return (
    <Select<string> {...select} data={data} allowDeselect={false} onChange={(value) => onChange(value as Value)} />
  );
}

type Props<Value extends string> = Choice<Value> & { label: string };

/** A filter above a list. */
export function Picker<Value extends string>({ label, width, ...choice }: Props<Value> & { width: number }) {
  const comboboxProps = { width: Math.max(width, 180), position: 'bottom-start' } as const;
  return <ChoiceField size="xs" w={width} aria-label={label} comboboxProps={comboboxProps} {...choice} />;
}

/** A filter whose few options are all in view. */
export function Segments<Value extends string>({ label, options, value, onChange }: Props<Value>) {
  return (
    <SegmentedControl<Value> size="xs" aria-label={label} data={optionsOf(options)} value={value} onChange={onChange} />
  );
}
