import { useOperation } from '../api/client';

export type ReadKind = 'data_package' | 'playbook' | 'trade_idea' | 'skill';

export const LIBRARY_SCREENS: Record<ReadKind, string> = {
  data_package: '~/data-packages',
  playbook: '~/playbooks',
  trade_idea: '~/ideas',
  skill: '~/skills',
};

/** The items of one kind as choices. One that is chosen but in the trash is kept, so that it can be taken off. */
export function useLibraryNames(kind: ReadKind, chosen: readonly string[]) {
  const { data } = useOperation('list_library_items', { kind });
  const items = data?.items ?? [];
  const gone = data ? chosen.filter((id) => !items.some((item) => item.id === id)) : [];
  const choices = [
    ...items.map(({ id, name }) => ({ value: id, label: name })),
    ...gone.map((value) => ({ value, label: 'An item in the trash' })),
  ];
  return {
    choices,
    nameOf: (id: string) => choices.find(({ value }) => value === id)?.label ?? '',
    summaryOf: (id: string) => items.find((item) => item.id === id)?.summary,
  };
}
