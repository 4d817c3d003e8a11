import { type Build, type DraftContent, draftContent, PROGRAM_KIND_LABELS } from '#shared/catalogue/drafts';
import { AppError } from '#shared/errors';
import { sum } from '#shared/money';
import type { Library } from '../../library/library';
import { storedValuesByKey } from '../../platform/db/stored-value';
import type { Uses } from '../../platform/events/foundation';
import { filesOf } from './scan';

const MAX_DRAFT_CHARACTERS = 600_000;

function check(draft: DraftContent): void {
  const files = filesOf(draft);
  if (new Set(files.map(({ file_name }) => file_name.toLowerCase())).size < files.length) {
    throw new AppError('conflict', 'Two of the draft’s files have one name. Letter case does not tell them apart.');
  }
  if (sum(files, ({ content }) => content.length) > MAX_DRAFT_CHARACTERS) {
    throw new AppError('too_large', `A draft’s files may hold ${MAX_DRAFT_CHARACTERS} characters in all.`);
  }
}

export type Drafts = ReturnType<typeof createDrafts>;

/** MQL5 programs as library items, each with its last build. */
export function createDrafts({ db, library }: Uses<'db'> & { library: Library }) {
  const builds = storedValuesByKey<Build | null>(db, null);
  const items = library.collection('draft', draftContent, {
    prefix: 'drf',
    listedBy: 'list_drafts',
    summary: ({ kind }) => PROGRAM_KIND_LABELS[kind],
    check,
    plainFile: { extension: '.mq5', write: ({ source }) => source, read: (source, name) => ({ name, source }) },
  });
  return { ...items, lastBuild: (id: string) => builds(`build:${id}`) };
}
