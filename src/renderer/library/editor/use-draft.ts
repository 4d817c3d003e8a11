import { useState } from 'react';
import type { LibraryItem } from '#shared/catalogue/library';
import { faultsOf } from '#shared/field-faults';
import type { ItemKind } from '#shared/library-kinds';
import { keep, kept, useKept } from '../../kit/forms/unsaved';
import { editsOf } from '../../kit/forms/use-form';
import type { ItemForm, LibraryKind } from './kind';

interface Draft {
  /** The revision that the edits began from. */
  base: { revision: number; content: object };
  /** Only the fields that differ from it. */
  edits: object;
}

export const draftKey = (kind: ItemKind, id = 'new'): string => `${kind}/${id}`;

function draftOf(base: Draft['base'], wanted: object): Draft | undefined {
  const edits = editsOf(base.content, wanted);
  return Object.keys(edits).length > 0 ? { base, edits } : undefined;
}

export function useDraft<Content extends object>(kind: LibraryKind<Content>, item: LibraryItem | undefined) {
  const key = draftKey(kind.kind, item?.id);
  const draft = useKept<Draft>(key);
  const [showErrors, setShowErrors] = useState(false);
  const store = (next: Draft | undefined) => keep(key, next);

  const newest = item ? { revision: item.revision, content: item.content } : { revision: 0, content: kind.blank };
  const values = { ...(draft?.base ?? newest).content, ...draft?.edits } as Content;
  const check = () => kind.schema.safeParse(values, { reportInput: true });
  const { error } = showErrors ? check() : {};
  const faults = Object.entries(error ? faultsOf(error).fields : {});

  const form: ItemForm<Content> = {
    values,
    dirty: draft !== undefined,
    set(patch) {
      const current = kept<Draft>(key);
      store(draftOf(current?.base ?? newest, { ...current?.edits, ...patch }));
    },
    errorAt: (path) => faults.find(([at]) => `${at}.`.startsWith(`${path}.`))?.[1],
    text: (field) => ({
      value: String(values[field] ?? ''),
      error: form.errorAt(field),
      onChange: ({ currentTarget }) => form.set({ [field]: currentTarget.value } as Partial<Content>),
    }),
  };

  return {
    form,
    invalid: faults.length > 0,
    base: draft?.base ?? newest,
    /** Somebody saved a revision after these edits began. */
    overtaken: draft !== undefined && draft.base.revision < newest.revision,

    /** The content to save, or undefined with the faults now showing. */
    validate(): Content | undefined {
      const { data } = check();
      setShowErrors(data === undefined);
      return data;
    },
    discard: () => store(undefined),
    /** Puts the edited fields on top of the newest revision. */
    rebase: () => store(draftOf(newest, draft?.edits ?? {})),
    /** Keeps only what was typed while the save was under way. */
    settle(saved: LibraryItem): void {
      const current = kept<Draft>(key);
      const typedSince = draftOf({ revision: 0, content: values }, { ...current?.base.content, ...current?.edits });
      store(undefined);
      keep(draftKey(kind.kind, saved.id), draftOf(saved, typedSince?.edits ?? {}));
    },
  };
}
