import { TextInput, type TextInputProps } from '@mantine/core';

export function NoteField(props: TextInputProps) {
  return (
    <TextInput
      size="xs"
      aria-label="Note to the agent"
      placeholder="Note to the agent (optional)"
      maxLength={1000}
      {...props}
    />
  );
}
