import { readFileSync, writeFileSync } from 'node:fs';
import type { Rig } from './rig';

/** Spoils a stretch of a file, and gives what the file then holds. */
export function overwrite(path: string, from: number, bytes: number): Buffer {
  const content = readFileSync(path);
  content.fill(7, from, Math.min(from + bytes, content.length));
  writeFileSync(path, content);
  return content;
}

export const systemMessages = async ({ trader }: Pick<Rig, 'trader'>) =>
  (await trader('list_messages', { category: 'system' })).messages;

export const whyProtectionsAreOff = async ({ trader }: Pick<Rig, 'trader'>) =>
  (await trader('list_messages', { category: 'risk' })).messages.find(({ title }) => /protections .* off/.test(title))
    ?.body;
