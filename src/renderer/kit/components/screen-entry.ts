import type { Icon } from '@tabler/icons-react';
import type { ComponentType } from 'react';

/** The sidebar's headings, in order. The daily screens come first and have none. */
export const SCREEN_GROUPS = [undefined, 'Agents', 'Library', 'Testing', 'Setup'] as const;

/** A folder's `screens.ts` exports a list of these as `screens`, and the frame finds it. */
export interface ScreenEntry {
  /** Routes inside the screen are relative to it; a link to another screen starts with `~`. */
  path: string;
  label: string;
  icon: Icon;
  component: ComponentType;
  group?: (typeof SCREEN_GROUPS)[number];
  /** Its place within the group. */
  order: number;
}
