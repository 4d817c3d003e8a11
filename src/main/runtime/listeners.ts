import type { Cancel } from './clock';

export function createListeners<Value = void>() {
  const listeners = new Set<(value: Value) => void | Promise<void>>();
  return {
    add(listener: (value: Value) => void | Promise<void>): Cancel {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    /** Calls each listener in turn and waits for it. */
    async notify(value: Value): Promise<void> {
      for (const listener of [...listeners]) await listener(value);
    },
  };
}
