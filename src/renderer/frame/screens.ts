import { SCREEN_GROUPS, type ScreenEntry } from '../kit/components/screen-entry';

const declared = import.meta.glob<ScreenEntry[]>(['../**/screens.ts', '!./screens.ts'], {
  import: 'screens',
  eager: true,
});

export const SCREENS: ScreenEntry[] = Object.values(declared)
  .flat()
  .sort((a, b) => SCREEN_GROUPS.indexOf(a.group) - SCREEN_GROUPS.indexOf(b.group) || a.order - b.order);
