import { Autocomplete, Group, MultiSelect, TextInput } from '@mantine/core';
import { useOperation } from '../api/client';
import type { ItemForm } from '../library/kind';
import { useSymbolNames } from '../library/use-symbol-names';

export function NameAndSymbol({ form }: { form: Pick<ItemForm<{ name: string; symbol: string }>, 'text' | 'set'> }) {
  const symbols = useSymbolNames();
  return (
    <Group align="flex-start">
      <TextInput label="Name" required flex={1} {...form.text('name')} />
      <Autocomplete
        label="Symbol"
        required
        w={150}
        data={symbols}
        {...form.text('symbol')}
        onChange={(symbol) => form.set({ symbol })}
      />
    </Group>
  );
}

export function SkillsField({ value, onChange }: { value: string[]; onChange(ids: string[]): void }) {
  const known = (useOperation('list_library_items', { kind: 'skill' }).data?.items ?? []).map(({ id, name }) => ({
    value: id,
    label: name,
  }));
  const gone = value
    .filter((id) => !known.some((skill) => skill.value === id))
    .map((id) => ({ value: id, label: 'In the trash' }));
  return (
    <MultiSelect
      label="Skills"
      placeholder={value.length > 0 ? undefined : 'None'}
      nothingFoundMessage="There are no skills yet"
      maxValues={5}
      data={[...known, ...gone]}
      value={value}
      onChange={onChange}
    />
  );
}
