import { useState } from 'react';
import type { z } from 'zod';
import { create } from 'zustand';
import type { LibraryItem } from '#shared/catalogue/library';
import type { ItemKind } from '#shared/library-kinds';
import { isSame } from '../../kit/format/numbers';
import type { ItemForm, LibraryKind } from './kind';

interface Draft {
  /** The revision that the edits began from. */
  base: { revision: number; content: object };
  /** Only the fields that differ from it. */
  edits: Record<string, unknown>;
}

/** Unsaved edits by item. They outlive the screen, so that a look at the chart loses nothing. */
export const useDrafts = create<Record<string, Draft | undefined>>(() => ({}));

export const draftKey = (kind: ItemKind, id = 'new'): string => `${kind}/${id}`;

addEventListener('beforeunload', (event) => {
  // In the desktop window this would block quitting, with no question asked.
  const inBrowser = location.protocol !== 'file:';
  if (inBrowser && Object.values(useDrafts.getState()).some(Boolean)) event.preventDefault();
});

function draftOf(base: Draft['base'], wanted: object): Draft | undefined {
  const saved = base.content as Record<string, unknown>;
  const edits = Object.entries(wanted).filter(([field, value]) => !isSame(value, saved[field]));
  return edits.length > 0 ? { base, edits: Object.fromEntries(edits) } : undefined;
}

const plainWords: z.core.$ZodErrorMap = (issue) => {
  if (issue.code === 'invalid_type' || issue.input === '') return 'Fill this in';
  const unit = { string: ' characters', array: ' of these' }[String(issue.origin)] ?? '';
  if (issue.code === 'too_big') return `At most ${issue.maximum}${unit}`;
  if (issue.code === 'too_small') return `${issue.inclusive ? 'At least' : 'More than'} ${issue.minimum}${unit}`;
  return undefined;
};

export function useDraft<Content extends object>(kind: LibraryKind<Content>, item: LibraryItem | undefined) {
  const key = draftKey(kind.kind, item?.id);
  const draft = useDrafts((drafts) => drafts[key]);
  const [showErrors, setShowErrors] = useState(false);
  const store = (next: Draft | undefined) => useDrafts.setState({ [key]: next });

  const newest = item ? { revision: item.revision, content: item.content } : { revision: 0, content: kind.blank };
  const values = { ...(draft?.base ?? newest).content, ...draft?.edits } as Content;
  const check = () => kind.schema.safeParse(values, { error: plainWords });
  const issues = showErrors ? (check().error?.issues ?? []) : [];

  const form: ItemForm<Content> = {
    values,
    dirty: draft !== undefined,
    set(patch) {
      const current = useDrafts.getState()[key];
      store(draftOf(current?.base ?? newest, { ...current?.edits, ...patch }));
    },
    errorAt: (path) => issues.find((issue) => `${issue.path.join('.')}.`.startsWith(`${path}.`))?.message,
    text: (field) => ({
      value: String(values[field] ?? ''),
      error: form.errorAt(field),
      onChange: ({ currentTarget }) => form.set({ [field]: currentTarget.value } as Partial<Content>),
    }),
  };

  return {
    form,
    invalid: issues.length > 0,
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
      const current = useDrafts.getState()[key];
      const typedSince = draftOf({ revision: 0, content: values }, { ...current?.base.content, ...current?.edits });
      store(undefined);
      useDrafts.setState({ [draftKey(kind.kind, saved.id)]: draftOf(saved, typedSince?.edits ?? {}) });
    },
  };
}
