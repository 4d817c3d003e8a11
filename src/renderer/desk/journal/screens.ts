import { IconNotebook } from '@tabler/icons-react';
import { lazy } from 'react';
import type { ScreenEntry } from '../../kit/components/screen-entry';

const JournalScreen = lazy(async () => ({ default: (await import('./journal-screen')).JournalScreen }));

export const screens: ScreenEntry[] = [
  { path: '/journal', label: 'Journal', icon: IconNotebook, component: JournalScreen, order: 50 },
];
