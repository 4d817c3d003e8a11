import { z } from 'zod';
import { actorSchema } from '../actor';
import { LIBRARY_KINDS } from '../library-kinds';
import { analysisOperations } from './context';
import { id, listed, paging } from './fields';
import { learningOperations } from './learnings';
import { baseRevision, itemFields, REVISION_CHANGES } from './library-items';
import { observationOperations } from './observation';
import { family } from './operation';
import { playbookOperations } from './playbooks';
import { preparationOperations } from './preparation';
import { profileOperations } from './profiles';
import { sentimentOperations } from './sentiment';
import { skillOperations } from './skills';
import { tradeIdeaOperations } from './trade-ideas';

const operation = family('Library');

export const MAX_LIBRARY_FILE_CHARACTERS = 900_000;

const kind = z.enum(LIBRARY_KINDS);
const content = z.record(z.string(), z.unknown());
const revision = z.int().min(1).max(1e9);
const summary = z.object({ ...itemFields, name: z.string(), summary: z.string() });
const item = summary.extend({ content });
const revisionSummary = z.object({
  revision: z.number(),
  change: z.enum(REVISION_CHANGES),
  author: actorSchema,
  at: z.string(),
});

export type LibrarySummary = z.infer<typeof summary>;
export type LibraryItem = z.infer<typeof item>;
export type RevisionSummary = z.infer<typeof revisionSummary>;

/** The editor's operations, the same for every kind. Agents use each kind's own tools. */
export const editorOperations = {
  list_library_items: operation({
    description: 'Lists the items of one kind by name, or those in the trash.',
    access: 'person',
    input: { kind, trashed: z.boolean().default(false) },
    output: { items: z.array(summary) },
  }),
  get_library_item: operation({
    description: 'Gets an item as it is, or as it was at a revision, even from the trash.',
    access: 'person',
    input: { kind, id, revision: revision.optional() },
    output: { item },
  }),
  save_library_item: operation({
    description: 'Creates an item, or with an id saves a new revision of it.',
    access: 'person',
    input: { kind, id: id.optional(), content, base_revision: baseRevision },
    output: { item },
  }),
  list_library_revisions: operation({
    description: 'Lists an item’s revisions with their authors, newest first.',
    access: 'person',
    input: { kind, id, ...paging },
    output: { revisions: z.array(revisionSummary), ...listed },
  }),
  restore_library_item: operation({
    description:
      'Saves an earlier revision as the newest, or the last one if none is given, and takes it out of the trash.',
    access: 'person',
    input: { kind, id, revision: revision.optional(), base_revision: baseRevision },
    output: { item },
  }),
  trash_library_item: operation({
    description: 'Moves an item to the trash.',
    access: 'person',
    input: { kind, id },
    output: { item },
  }),
  export_library_items: operation({
    description: 'Gives the name and text of a file that holds one item, or all of a kind.',
    access: 'person',
    input: { kind, id: id.optional() },
    output: { file_name: z.string(), text: z.string() },
  }),
  import_library_items: operation({
    description: 'Adds the items of a file, all or none. One that is already there, unchanged, is skipped.',
    access: 'person',
    input: { kind, file_name: z.string().max(260), text: z.string().max(MAX_LIBRARY_FILE_CHARACTERS) },
    output: { items: z.array(summary), skipped: z.number() },
  }),
};

export const libraryOperations = {
  ...observationOperations,
  ...playbookOperations,
  ...tradeIdeaOperations,
  ...skillOperations,
  ...learningOperations,
  ...preparationOperations,
  ...profileOperations,
  ...sentimentOperations,
  ...analysisOperations,
  ...editorOperations,
};
