import { isDeepStrictEqual } from 'node:util';
import type { z } from 'zod';
import { type Actor, SYSTEM } from '#shared/actor';
import type { Item, RevisionChange } from '#shared/catalogue/library-items';
import { AppError, notFound } from '#shared/errors';
import { faultsOf } from '#shared/field-faults';
import type { ItemKind } from '#shared/library-kinds';
import { given } from '#shared/records';
import { toIso } from '#shared/units';
import type { Uses } from '../platform/events/foundation';
import { type Revision, revisionStore } from './revisions';

/** Lists are read whole. */
const MAX_ITEMS_OF_A_KIND = 2000;

export interface Named {
  name: string;
}

interface PlainFile<Content> {
  extension: string;
  write(content: Content): string;
  read(text: string, stem: string): unknown;
}

export interface KindOptions<Content> {
  /** Starts each id. */
  prefix: string;
  /** The tool that an error points to for the ids. */
  listedBy: string;
  /** One line for the list in the UI. */
  summary?(content: Content): string;
  /** Throws an AppError for what the schema cannot see. It runs at every save, restore and import. */
  check?(content: Content, previous: Content | undefined): void;
  /** Sets the fields that are the app's own, at every save, restore and import. */
  complete?(content: Content, previous: Content | undefined): Content;
  /** A file format of the kind's own, such as Markdown, for a single item. */
  plainFile?: PlainFile<Content>;
  /** A second format, for the items that it suits. */
  otherFile?: PlainFile<Content> & { suits(content: Content): boolean };
}

export type Collection<Content extends Named, Draft = Content> = ReturnType<typeof createCollection<Content, Draft>>;

export type CollectionNeeds = Uses<'db' | 'changes' | 'clock' | 'newId'>;

/** Items of one kind. Every change is a new revision with its author, and the event `KIND.CHANGE`. */
export function createCollection<Content extends Named, Draft>(
  needs: CollectionNeeds,
  kind: ItemKind,
  schema: z.ZodType<Content, Draft>,
  options: KindOptions<Content>,
) {
  const store = revisionStore(needs, kind);
  const noun = kind.replaceAll('_', ' ');
  const trashGuards: ((item: Item<Content>) => void)[] = [];

  const contentOf = (stored: Revision) => stored.content as Content;
  const isTrashed = (stored: Revision) => stored.change === 'trashed';
  const itemOf = (stored: Revision): Item<Content> => ({
    id: stored.itemId,
    ...contentOf(stored),
    revision: stored.revision,
    trashed: isTrashed(stored),
    created_at: toIso(stored.createdAt),
    updated_at: toIso(stored.at),
    updated_by: stored.author,
  });

  function read(id: string, revision?: number): Revision {
    const stored = store.read(id, revision);
    if (stored) return stored;
    if (!store.read(id)) throw notFound(noun, id, options.listedBy);
    throw new AppError('not_found', `The ${noun} "${id}" has no revision ${revision}.`, {
      plain: `The ${noun} has no revision ${revision}.`,
    });
  }

  function readLive(id: string): Revision {
    const stored = read(id);
    if (!isTrashed(stored)) return stored;
    const { name } = contentOf(stored);
    throw new AppError(
      'not_found',
      `The ${noun} "${name}" is in the trash, from which the trader can restore it. Call ${options.listedBy} for the others.`,
    );
  }

  function validate(draft: unknown, previous?: Content): Content {
    const parsed = schema.safeParse(draft, { reportInput: true });
    if (!parsed.success) {
      const faults = parsed.error.issues.map(({ path, message }) =>
        [path.join('.'), message].filter(Boolean).join(': '),
      );
      throw new AppError(
        'invalid_input',
        `The ${noun} is not valid. ${faults.slice(0, 5).join('; ')}`,
        faultsOf(parsed.error),
      );
    }
    options.check?.(parsed.data, previous);
    return JSON.parse(JSON.stringify(options.complete?.(parsed.data, previous) ?? parsed.data));
  }

  function refuseIfStale(current: Revision, baseRevision: number | undefined): void {
    if (baseRevision === undefined || baseRevision === current.revision) return;
    throw new AppError(
      'conflict',
      `${current.author.name} has changed the ${noun} since revision ${baseRevision}. Nothing was saved. ` +
        `Read revision ${current.revision}, then try again.`,
    );
  }

  function append(actor: Actor, id: string, change: RevisionChange, content: Content): Item<Content> {
    store.append(actor, id, { change, content });
    return itemOf(read(id));
  }

  /** Saving what is already there makes no revision, so a retry is safe and ends no mandate. */
  function revise(actor: Actor, current: Revision, change: RevisionChange, draft: unknown, baseRevision?: number) {
    const content = validate(draft, contentOf(current));
    if (!isTrashed(current) && isDeepStrictEqual(content, current.content)) return itemOf(current);
    refuseIfStale(current, baseRevision);
    return append(actor, current.itemId, change, content);
  }

  return {
    kind,
    noun,
    options,
    validate,
    history: store.history,

    /** Throws `not_found` for an item in the trash, too. */
    get: (id: string): Item<Content> => itemOf(readLive(id)),
    /** Undefined for an unknown item and for one in the trash. */
    find(id: string): Item<Content> | undefined {
      const stored = store.read(id);
      return stored && !isTrashed(stored) ? itemOf(stored) : undefined;
    },
    /** An item at a revision, the newest by default, whether or not it is in the trash. */
    at: (id: string, revision?: number): Item<Content> => itemOf(read(id, revision)),
    revisionOf: (id: string): number | undefined => store.read(id)?.revision,
    contentAt: (id: string, revision?: number): Content => contentOf(read(id, revision)),
    /** By name. */
    list: ({ trashed = false } = {}): Item<Content>[] =>
      store
        .newestOfEach()
        .filter((stored) => isTrashed(stored) === trashed)
        .map(itemOf)
        .sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true })),

    create(actor: Actor, draft: Draft, change: 'created' | 'imported' = 'created'): Item<Content> {
      if (store.countOutsideTrash() >= MAX_ITEMS_OF_A_KIND) {
        throw new AppError(
          'too_large',
          `The library holds ${MAX_ITEMS_OF_A_KIND} of this kind. Delete a ${noun} first.`,
        );
      }
      return append(actor, needs.newId(options.prefix), change, validate(draft));
    },

    /** Adds a starter once. If the trader edits it or trashes it, it stays that way. */
    seed(id: string, draft: Draft): void {
      if (!store.read(id)) append(SYSTEM, id, 'created', validate(draft));
    },

    /** Fields that are left out or undefined keep their value. */
    update(actor: Actor, id: string, patch: Partial<Draft>, baseRevision?: number): Item<Content> {
      const current = readLive(id);
      return revise(actor, current, 'edited', { ...current.content, ...given(patch) }, baseRevision);
    },

    replace: (actor: Actor, id: string, draft: Draft, baseRevision?: number): Item<Content> =>
      revise(actor, readLive(id), 'edited', draft, baseRevision),

    restore(actor: Actor, id: string, revision?: number, baseRevision?: number): Item<Content> {
      const current = read(id);
      const change = isTrashed(current) ? 'recovered' : 'restored';
      return revise(actor, current, change, read(id, revision).content, baseRevision);
    },

    trash(actor: Actor, id: string): Item<Content> {
      const current = read(id);
      if (isTrashed(current)) return itemOf(current);
      for (const guard of trashGuards) guard(itemOf(current));
      return append(actor, id, 'trashed', contentOf(current));
    },

    /** Lets a feature that uses these items refuse, by throwing, to have one trashed. */
    guardTrash: (guard: (item: Item<Content>) => void): void => void trashGuards.push(guard),
  };
}
