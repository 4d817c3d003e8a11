import { parse, stringify } from 'yaml';
import { z } from 'zod';
import type { SkillContent } from '#shared/catalogue/skills';
import { AppError, messageOf } from '#shared/errors';

const FRONT_MATTER = /^\s*---[ \t]*\n(?<header>(?:.*\n)*?)---[ \t]*(?:\n|$)/;
const MAX_HEADER_CHARACTERS = 8000;

function readHeader(yaml: string): Record<string, unknown> {
  try {
    if (yaml.length > MAX_HEADER_CHARACTERS) throw new Error(`it is over ${MAX_HEADER_CHARACTERS} characters`);
    const fields = z.record(z.string(), z.unknown()).safeParse(parse(yaml, { schema: 'failsafe' }) ?? {}).data;
    if (!fields) throw new Error('it must be lines such as "name: Reading trends"');
    return Object.fromEntries(Object.entries(fields).map(([key, value]) => [key.toLowerCase(), value || undefined]));
  } catch (error) {
    throw new AppError('bad_file', `The header between the --- lines cannot be read: ${messageOf(error)}`);
  }
}

/** Markdown with an optional YAML header, as in the SKILL.md files of other agent tools. */
export const skillFile = {
  extension: '.md',

  write: ({ body, ...header }: SkillContent): string => `---\n${stringify(header)}---\n\n${body}\n`,

  read(text: string, stem: string) {
    const found = FRONT_MATTER.exec(text);
    const { name, category, description } = readHeader(found?.groups?.header ?? '');
    const body = text.slice(found?.[0].length ?? 0);
    return { name: name ?? /^# +(.+)/m.exec(body)?.[1] ?? stem, category, description, body };
  },
};
