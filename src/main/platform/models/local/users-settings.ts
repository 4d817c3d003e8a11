import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { decodeText } from '#shared/decode';
import { messageOf } from '#shared/errors';

/** The named settings from the user's own file, which are all that a confined program is given of it. */
export async function usersSettings(path: string, parse: (text: string) => unknown, names: string[]) {
  if (!existsSync(path)) return {};
  try {
    const text = decodeText(await readFile(path));
    const settings = text.trim() ? Object.entries(parse(text) as object) : [];
    return Object.fromEntries(settings.filter(([name]) => names.includes(name)));
  } catch (error) {
    // A parser's further lines quote the file, which may hold a key.
    throw new Error(`${path} cannot be read: ${messageOf(error).split(/[\n"]/)[0]}`);
  }
}
