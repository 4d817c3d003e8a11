import { IconFileCode } from '@tabler/icons-react';
import { lazy } from 'react';
import type { ScreenEntry } from '../../kit/components/screen-entry';

const component = lazy(async () => ({ default: (await import('./drafts-screen')).DraftsScreen }));

export const screens: ScreenEntry[] = [
  { path: '/drafts', label: 'MQL5 drafts', icon: IconFileCode, component, group: 'Testing', order: 40 },
];
