import { Select, type SelectProps } from '@mantine/core';

interface Props<Value extends string> extends Pick<SelectProps, 'label' | 'aria-label' | 'error' | 'w' | 'size'> {
  /** The values, or each value's label. */
  options: readonly Value[] | Record<Value, string>;
  value?: Value;
  onChange(value: Value): void;
}

/** A Select that always holds one of a fixed set of values. */
export function ChoiceField<Value extends string>({ options, onChange, ...select }: Props<Value>) {
  const data = Array.isArray(options)
    ? options
    : Object.entries<string>(options as Record<Value, string>).map(([value, label]) => ({ value, label }));
  return (
    <Select<string> {...select} data={data} allowDeselect={false} onChange={(value) => onChange(value as Value)} />
  );
}
