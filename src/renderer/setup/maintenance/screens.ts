import { IconDatabase } from '@tabler/icons-react';
import type { ScreenEntry } from '../../kit/components/screen-entry';
import { SystemScreen } from './system-screen';

export const screens: ScreenEntry[] = [
  { path: '/system', label: 'System', icon: IconDatabase, component: SystemScreen, group: 'Setup', order: 95 },
];
