import { NumberInput } from '@mantine/core';
import { useState } from 'react';

interface Props {
  label: string;
  size?: 'xs';
  value: number | null;
  error: string | undefined;
  onChange(value: number | null): void;
}

const numberOf = (typed: string | number): number | null => (typed === '' ? null : Number(typed));

/** An optional number. It keeps what is being typed, since "1.0" on the way to "1.05" is not yet the number 1. */
export function DecimalField({ value, onChange, ...field }: Props) {
  const [typed, setTyped] = useState<string | number>('');
  return (
    <NumberInput
      {...field}
      hideControls
      allowNegative={false}
      value={Object.is(numberOf(typed), value) ? typed : (value ?? '')}
      onChange={(next) => {
        setTyped(next);
        onChange(numberOf(next));
      }}
    />
  );
}
