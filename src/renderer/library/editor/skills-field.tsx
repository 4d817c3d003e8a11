import { MultiSelect } from '@mantine/core';
import { useOperation } from '../../kit/api/client';

/** Every skill by name, and a stand-in for each of `chosen` that is gone. */
export function useSkillOptions(chosen: string[]) {
  const items = useOperation('list_library_items', { kind: 'skill' }).data?.items ?? [];
  const gone = [...new Set(chosen)].filter((id) => !items.some((skill) => skill.id === id));
  return [
    ...items.map(({ id, name }) => ({ value: id, label: name })),
    ...gone.map((id) => ({ value: id, label: 'In the trash' })),
  ];
}

interface Props {
  value: string[];
  max?: number;
  onChange(ids: string[]): void;
}

export function SkillsField({ value, max = 5, onChange }: Props) {
  return (
    <MultiSelect
      label="Skills"
      placeholder={value.length > 0 ? undefined : 'None'}
      nothingFoundMessage="There are no skills yet"
      maxValues={max}
      data={useSkillOptions(value)}
      value={value}
      onChange={onChange}
    />
  );
}
