import { TextInput, type TextInputProps } from '@mantine/core';
import { toIso } from '#shared/units';

/** The instant that the field's text names; undefined stands for now. */
export const asOfIn = (typed: string): string | undefined => (typed ? toIso(Date.parse(typed)) : undefined);

export function AsOfField(props: TextInputProps) {
  return (
    <TextInput
      label="As of (your time)"
      description="Empty means now. An earlier time withholds all that came after it."
      type="datetime-local"
      max="9999-12-31T00:00"
      {...props}
    />
  );
}
