import type { z } from 'zod';
import type { check } from './catalogue/fields';

/** One line of a checklist. A failed one says how to mend it. */
export type Check = z.infer<typeof check>;

export const passed = (name: string, detail: string): Check => ({ name, ok: true, detail, fix: null });
export const failed = (name: string, detail: string, fix: string): Check => ({ name, ok: false, detail, fix });
