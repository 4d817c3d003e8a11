import { TextInput, type TextInputProps } from '@mantine/core';
import { type KeyboardEvent, useEffect, useRef, useState } from 'react';
import { type NumberReading, type NumberRules, readNumber, type Typed, writeNumber } from '../format/numbers';
import { Hint } from './layout';

export interface NumberFieldProps extends NumberRules, Omit<TextInputProps, keyof NumberRules | 'value' | 'onChange'> {
  value?: Typed | null;
  /** What the up and down arrow keys add. */
  step?: number;
  onChange(value: Typed): void;
}

const DIRECTIONS: Record<string, number> = { ArrowUp: 1, ArrowDown: -1 };

function shownFor(value: Typed): NumberReading & { text: string } {
  // The text was lost with the screen that it was typed on.
  if (Number.isNaN(value)) return { value, text: '', problem: 'Type this number again.' };
  return { value, text: value === '' ? '' : writeNumber(value) };
}

/**
 * Every numeric field of the app. Text that it refuses stays in view with the cause, and its value is then NaN:
 * the browser submits no form around it, and `call` sends nothing that holds it.
 */
export function NumberField({
  value,
  onChange,
  min,
  max,
  decimals,
  unit,
  notZero,
  step = 1,
  ...field
}: NumberFieldProps) {
  const rules = { min, max, decimals, unit, notZero, required: field.required };
  const input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState<ReturnType<typeof shownFor> | null>(null);
  const held = value ?? '';
  const { text, problem } = typed && Object.is(typed.value, held) ? typed : shownFor(held);
  useEffect(() => input.current?.setCustomValidity(problem ?? ''), [problem]);

  function take(next: string): void {
    const reading = readNumber(next, rules);
    setTyped({ ...reading, text: next });
    onChange(reading.value);
  }

  function stepOn(event: KeyboardEvent): void {
    const direction = DIRECTIONS[event.key];
    if (!direction || problem) return;
    event.preventDefault();
    const next = writeNumber(Number((Number(held) + direction * step).toFixed(decimals ?? 8)));
    if (!readNumber(next, rules).problem) take(next);
  }

  return (
    <TextInput
      ref={input}
      inputMode="decimal"
      autoComplete="off"
      withAsterisk={false}
      rightSection={unit && <Hint>{unit}</Hint>}
      rightSectionPointerEvents="none"
      {...field}
      value={text}
      error={problem ?? field.error}
      onChange={({ currentTarget }) => take(currentTarget.value)}
      onKeyDown={stepOn}
      onBlur={(event) => {
        // Leaving the field shows the number as it was read.
        if (!problem) setTyped(null);
        field.onBlur?.(event);
      }}
    />
  );
}
