import { Group, TextInput } from '@mantine/core';
import type { ItemForm } from '../editor/kind';
import { SymbolField } from '../editor/symbol-field';

export function NameAndSymbol({ form }: { form: Pick<ItemForm<{ name: string; symbol: string }>, 'text' | 'set'> }) {
  return (
    <Group align="flex-start">
      <TextInput label="Name" required flex={1} {...form.text('name')} />
      <SymbolField required w={150} {...form.text('symbol')} onChange={(symbol) => form.set({ symbol })} />
    </Group>
  );
}
