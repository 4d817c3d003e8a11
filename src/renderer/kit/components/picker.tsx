import { SegmentedControl, Select } from '@mantine/core';
import type { Choice } from '../state/choices';

export const optionsOf = <Value extends string>(labels: Record<Value, string>) =>
  Object.entries<string>(labels).map(([value, label]) => ({ value: value as Value, label }));

type Props<Value extends string> = Choice<Value> & { label: string };

/** A filter above a list. */
export function Picker<Value extends string>({
  label,
  width,
  options,
  value,
  onChange,
}: Props<Value> & { width: number }) {
  return (
    <Select<string>
      size="xs"
      w={width}
      aria-label={label}
      allowDeselect={false}
      comboboxProps={{ width: Math.max(width, 180), position: 'bottom-start' }}
      data={optionsOf(options)}
      value={value}
      onChange={(picked) => onChange(picked as Value)}
    />
  );
}

/** A filter whose few options are all in view. */
export function Segments<Value extends string>({ label, options, value, onChange }: Props<Value>) {
  return (
    <SegmentedControl<Value> size="xs" aria-label={label} data={optionsOf(options)} value={value} onChange={onChange} />
  );
}
