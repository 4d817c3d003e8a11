import { useOperation } from '../../kit/api/client';
import type { ReadKind } from '../../library/editor/item-path';

function useItems(kind: ReadKind): { id: string; name: string; summary?: string }[] | undefined {
  const isReport = kind === 'research_report';
  const items = useOperation('list_library_items', isReport ? null : { kind }).data?.items;
  const reports = useOperation('list_research_reports', isReport ? {} : null).data?.reports;
  return isReport ? reports : items;
}

export const useLibraryNames = (kind: ReadKind, chosen: readonly string[]) => namesOf([useItems(kind)], chosen);

export const useLayerNames = (chosen: readonly string[]) =>
  namesOf([useItems('preparation_package'), useItems('instrument_profile'), useItems('sentiment_package')], chosen);

/** Items as choices. One that is chosen but in the trash is kept, so that it can be taken off. */
function namesOf(lists: ReturnType<typeof useItems>[], chosen: readonly string[]) {
  const items = lists.flatMap((list) => list ?? []);
  const gone = lists.every(Boolean) ? chosen.filter((id) => !items.some((item) => item.id === id)) : [];
  const choices = [
    ...items.map(({ id, name }) => ({ value: id, label: name })),
    ...gone.map((value) => ({ value, label: 'A deleted item' })),
  ];
  return {
    choices,
    nameOf: (id: string) => choices.find(({ value }) => value === id)?.label ?? '',
    summaryOf: (id: string) => items.find((item) => item.id === id)?.summary,
  };
}
