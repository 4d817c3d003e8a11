import { TextInput, type TextInputProps } from '@mantine/core';
import { type SyntheticEvent, useState } from 'react';
import { asOfIn } from '../../kit/components/as-of-field';
import { toLocalField } from '../../kit/format/times';

/** A browser reads half a date as none, which would drop a time stop unseen. The core refuses this instead. */
const UNFINISHED = 'unfinished';

interface Props extends Omit<TextInputProps, 'value' | 'onChange'> {
  value?: string;
  onChange(instant: string): void;
}

/** Holds an instant, or `''`. It shows whole minutes on the trader's clock, and keeps the seconds until it is edited. */
export function TimeField({ value = '', onChange, error, ...field }: Props) {
  const [typed, setTyped] = useState<{ text: string; value: string } | null>(null);
  const text = typed?.value === value ? typed.text : value === UNFINISHED ? '' : toLocalField(value);

  function take({ currentTarget: input }: SyntheticEvent<HTMLInputElement>): void {
    if (input.value && input.value === text) return;
    const instant = input.validity.badInput ? UNFINISHED : (asOfIn(input.value) ?? '');
    setTyped({ text: input.value, value: instant });
    onChange(instant);
  }

  return (
    <TextInput
      type="datetime-local"
      max="9999-12-31T00:00"
      {...field}
      value={text}
      error={value === UNFINISHED ? 'Finish the date and time, or clear them.' : error}
      onChange={take}
      onKeyUp={take}
    />
  );
}
