import { create } from 'zustand';
import { bridge } from '../api/bridge';
import { call } from '../api/client';

/** This window's view. The app keeps a copy, since a browser's own storage is lost with each new port. */
const useChoices = create<Record<string, string | undefined>>(() => ({}));

let saved: Promise<unknown> = Promise.resolve();

export const chosen = (name: string): string | undefined => useChoices.getState()[name];

export const useChosen = (name: string): string | undefined => useChoices((choices) => choices[name]);

/** Each choice is saved alone and in turn, so that two windows never undo each other's other choices. */
export function choose(name: string, value: string): void {
  if (chosen(name) === value) return;
  useChoices.setState({ [name]: value });
  // The choice holds in this window even if it cannot be saved, and the top bar already reports an outage.
  saved = saved.then(() => bridge.call('set_view_choice', { name, value }));
}

/** Runs before the first render, so that nothing is drawn in the wrong theme or for the wrong account. */
export async function loadChoices(): Promise<void> {
  const answer = await call('get_view_choices', {}).catch(() => null);
  if (!answer) return;
  useChoices.setState(answer.choices);
  // Version 0.1 kept these in the browser.
  const inherited = {
    theme: localStorage.getItem('mantine-color-scheme-value'),
    account: localStorage.getItem('countersign-desk')?.match(/"accountId":"([^"]+)"/)?.[1],
    'checklist.hidden': localStorage.getItem('checklist-hidden'),
  };
  for (const [name, value] of Object.entries(inherited)) if (value && !chosen(name)) choose(name, value);
}

export interface Choice<Value extends string> {
  /** Each value's label. */
  options: Record<Value, string>;
  value: Value;
  onChange(value: Value): void;
}

/** A remembered choice. While what was chosen is not on offer, it is `usual`, or else the first option. */
export function useChoice<Value extends string>(
  name: string,
  options: Record<Value, string>,
  usual?: NoInfer<Value>,
): Choice<Value> {
  const last = useChosen(name) ?? '';
  const value = Object.hasOwn(options, last) ? last : (usual ?? Object.keys(options)[0]);
  return { options, value: value as Value, onChange: (next) => choose(name, next) };
}

/** A filter's value as an operation takes it, where nothing stands for `all`. */
export const unlessAll = <Value extends string>({ value }: Choice<Value>) =>
  value === 'all' ? undefined : (value as Exclude<Value, 'all'>);

/** Options that are chosen by id, and shown by name. */
export const namesById = (named: readonly { id: string; name: string }[]): Record<string, string> =>
  Object.fromEntries(named.map(({ id, name }) => [id, name]));
