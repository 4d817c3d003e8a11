import { create } from 'zustand';

const STORAGE_KEY = 'countersign-unsaved';
/** JSON would bring a refused number back as null, which switches a limit off. */
const REFUSED_NUMBER = '\0NaN';

/** Unsaved work, by the name of what it edits. It outlives its screen and a reload, but not the window. */
const useUnsaved = create<Record<string, unknown>>(() =>
  JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? '{}', (_, value) =>
    value === REFUSED_NUMBER ? Number.NaN : value,
  ),
);

export const kept = <Work>(name: string) => useUnsaved.getState()[name] as Work | undefined;
export const useKept = <Work>(name: string) => useUnsaved((all) => all[name] as Work | undefined);

/** With undefined for `work`, forgets it. */
export const keep = (name: string, work: unknown): void => useUnsaved.setState({ [name]: work });

addEventListener('pagehide', () => {
  const text = JSON.stringify(useUnsaved.getState(), (_, value) => (Number.isNaN(value) ? REFUSED_NUMBER : value));
  sessionStorage.setItem(STORAGE_KEY, text);
});

addEventListener('beforeunload', (event) => {
  // In the desktop window this would block quitting, with no question asked.
  const inBrowser = location.protocol !== 'file:';
  if (inBrowser && Object.values(useUnsaved.getState()).some(Boolean)) event.preventDefault();
});
