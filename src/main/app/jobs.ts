import type { Core } from './core';

export type WithJobs = ReturnType<typeof composeJobs>;

export function composeJobs(parts: Core) {
  return parts;
}
