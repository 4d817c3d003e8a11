import { TextInput, type TextInputProps } from '@mantine/core';
import { IconSearch } from '@tabler/icons-react';

export function SearchBox({ onChange, ...props }: Omit<TextInputProps, 'onChange'> & { onChange(text: string): void }) {
  return (
    <TextInput
      size="xs"
      flex="1 1 180px"
      maxLength={200}
      leftSection={<IconSearch size={14} />}
      onChange={({ currentTarget }) => onChange(currentTarget.value)}
      {...props}
    />
  );
}
