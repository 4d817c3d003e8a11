import { type DraftContent, MAX_FILE_CHARACTERS } from '#shared/catalogue/drafts';
import { textOf } from '../../kit/components/file-text';

const MAX_FILE_BYTES = 4 * MAX_FILE_CHARACTERS;

/** A draft's files with some from the disk: a .mq5 becomes the source, and another replaces its namesake or is added. */
export async function withFiles({ source, attachments }: DraftContent, files: File[]) {
  const isSource = ({ name }: File) => /\.mq5$/i.test(name);
  if (files.filter(isSource).length > 1) throw new Error('A draft has one .mq5 file. Choose one, with its headers.');
  const byName = new Map(attachments.map((held) => [held.file_name.toLowerCase(), held]));
  for (const file of files) {
    if (file.size > MAX_FILE_BYTES) throw new Error(`${file.name} is over ${MAX_FILE_CHARACTERS} characters.`);
    const content = await textOf(file);
    if (/[\0\uFFFD]/.test(content)) throw new Error(`${file.name} is not Unicode text. Save it as UTF-8 or UTF-16.`);
    if (isSource(file)) source = content;
    else byName.set(file.name.toLowerCase(), { file_name: file.name, content });
  }
  return { source, attachments: [...byName.values()] };
}
