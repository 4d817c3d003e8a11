import { expect, it } from 'vitest';
import { createListeners } from './listeners';

it('runs the listeners after one that fails, and then throws its error', async () => {
  const listeners = createListeners<string>();
  const heard: string[] = [];
  listeners.add(() => Promise.reject(new Error('broken')));
  listeners.add((value) => void heard.push(value));
  await expect(listeners.notify('tick')).rejects.toThrow('broken');
  expect(heard).toEqual(['tick']);
});
