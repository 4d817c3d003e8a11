import type { HandlersFor } from '#shared/catalogue';
import type { editorOperations, LibraryItem, LibrarySummary } from '#shared/catalogue/library';
import type { Item } from '#shared/catalogue/library-items';
import type { ItemKind } from '#shared/library-kinds';
import type { Uses } from '../platform/events/foundation';
import type { Named } from './collection';
import { exportFile, readFile } from './files';
import type { AnyCollection, Library } from './library';

export function libraryHandlers({
  library,
  changes,
}: Uses<'changes'> & { library: Library }): HandlersFor<typeof editorOperations> {
  function summaryOf(kind: ItemKind, item: Item<Named>): LibrarySummary {
    const { id, name, revision, trashed, created_at, updated_at, updated_by } = item;
    const summary = library.of(kind).options.summary?.(item) ?? '';
    return { id, name, summary, revision, trashed, created_at, updated_at, updated_by };
  }

  function reply(kind: ItemKind, act: (collection: AnyCollection) => Item<Named>): { item: LibraryItem } {
    const collection = library.of(kind);
    const item = act(collection);
    return { item: { ...summaryOf(kind, item), content: { ...collection.contentAt(item.id, item.revision) } } };
  }

  return {
    list_library_items: ({ kind, trashed }) => ({
      items: library
        .of(kind)
        .list({ trashed })
        .map((item) => summaryOf(kind, item)),
    }),
    get_library_item: ({ kind, id, revision }) => reply(kind, (items) => items.at(id, revision)),
    save_library_item: ({ kind, id, content, base_revision }, { actor }) =>
      reply(kind, (items) => (id ? items.replace(actor, id, content, base_revision) : items.create(actor, content))),
    restore_library_item: ({ kind, id, revision, base_revision }, { actor }) =>
      reply(kind, (items) => items.restore(actor, id, revision, base_revision)),
    trash_library_item: ({ kind, id }, { actor }) => reply(kind, (items) => items.trash(actor, id)),

    list_library_revisions({ kind, id, ...request }) {
      const collection = library.of(kind);
      return collection.history(collection.at(id).id, request);
    },

    export_library_items: ({ kind, id }) => exportFile(library.of(kind), id),

    import_library_items({ kind, file_name, text }, { actor }) {
      const collection = library.of(kind);
      const { fresh, skipped } = readFile(collection, file_name, text);
      const items = changes.commit(() => fresh.map((content) => collection.create(actor, content, 'imported')));
      return { items: items.map((item) => summaryOf(kind, item)), skipped };
    },
  };
}
