import type { Icon } from '@tabler/icons-react';
import type { ComponentType } from 'react';
import type { z } from 'zod';
import type { LibraryItem } from '#shared/catalogue/library';
import type { ItemKind } from '#shared/library-kinds';

export interface ItemForm<Content> {
  /** What the fields show: the trader's unsaved edits, or else the saved item. */
  values: Content;
  dirty: boolean;
  set(patch: Partial<Content>): void;
  /** The fault at a path such as `timeframes.0.bars`, once a save has been tried. */
  errorAt(path: string): string | undefined;
  /** Props for a TextInput or Textarea. */
  text(field: keyof Content & string): {
    value: string;
    error: string | undefined;
    onChange(event: { currentTarget: { value: string } }): void;
  };
}

export interface EditorProps<Content> {
  form: ItemForm<Content>;
  /** Undefined until a new item is first saved. */
  item: LibraryItem | undefined;
}

/** What the list-and-editor frame needs to know about one kind of item. */
export interface LibraryKind<Content> {
  kind: ItemKind;
  title: string;
  /** Singular and lower case. */
  noun: string;
  icon: Icon;
  /** What these items are for, shown while none is open. */
  about: string;
  schema: z.ZodType<Content>;
  blank: Content;
  /** The fields, the name included. */
  Editor: ComponentType<EditorProps<Content>>;
  /** Buttons beside Save, for a saved item. */
  Actions?: ComponentType<{ item: LibraryItem; content: Content; dirty: boolean }>;
  /** What Import offers besides .json, such as `.md`. */
  plainExtension?: string;
}
