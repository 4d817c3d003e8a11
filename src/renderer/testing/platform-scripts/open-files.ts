import { type DraftContent, isIndicator, MAX_FILE_CHARACTERS } from '#shared/catalogue/drafts';
import { textOf } from '../../kit/components/file-text';

const MAX_FILE_BYTES = 4 * MAX_FILE_CHARACTERS;

async function read(file: File) {
  if (file.size > MAX_FILE_BYTES) throw new Error(`${file.name} is over ${MAX_FILE_CHARACTERS} characters.`);
  const content = await textOf(file);
  if (/[\0\uFFFD]/.test(content)) throw new Error(`${file.name} is not Unicode text. Save it as UTF-8 or UTF-16.`);
  return { file_name: file.name, content };
}

/**
 * A draft's files with some from the disk. A .mq5 becomes the source, unless it is an indicator and the draft is not.
 * Any other file replaces its namesake or is added.
 */
export async function withFiles({ kind, source, attachments }: DraftContent, files: File[]) {
  const opened = await Promise.all(files.map(read));
  const sources = opened.filter(
    ({ file_name, content }) => /\.mq5$/i.test(file_name) && (kind === 'indicator' || !isIndicator(content)),
  );
  if (sources.length > 1) throw new Error('A draft has one .mq5 file. Choose one, with its headers and indicators.');
  const attached = [...attachments, ...opened.filter((file) => !sources.includes(file))];
  const byName = new Map(attached.map((file) => [file.file_name.toLowerCase(), file]));
  return { source: sources[0]?.content ?? source, attachments: [...byName.values()] };
}
