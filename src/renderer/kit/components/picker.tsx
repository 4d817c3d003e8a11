import { Select } from '@mantine/core';

interface PickerProps {
  label: string;
  width: number;
  options: [value: string, label: string][];
  value: string;
  onChange(value: string): void;
}

/** A filter above a list. It falls back to its first option. */
export function Picker({ label, width, options, value, onChange }: PickerProps) {
  return (
    <Select
      size="xs"
      w={width}
      aria-label={label}
      allowDeselect={false}
      comboboxProps={{ width: Math.max(width, 180), position: 'bottom-start' }}
      data={options.map(([option, text]) => ({ value: option, label: text }))}
      value={options.some(([option]) => option === value) ? value : options[0]?.[0]}
      onChange={(picked) => picked && onChange(picked)}
    />
  );
}
