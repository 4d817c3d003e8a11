import type { Cancel } from './clock';

export function createListeners<Value = void>() {
  const listeners = new Set<(value: Value) => void | Promise<void>>();
  return {
    add(listener: (value: Value) => void | Promise<void>): Cancel {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    /** Calls each listener in turn and waits for it. One that fails keeps no other from running, and is thrown last. */
    async notify(value: Value): Promise<void> {
      const errors: unknown[] = [];
      for (const listener of [...listeners]) {
        try {
          await listener(value);
        } catch (error) {
          errors.push(error);
        }
      }
      if (errors.length > 0) throw errors[0];
    },
  };
}
