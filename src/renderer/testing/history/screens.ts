import { IconHistory } from '@tabler/icons-react';
import type { ScreenEntry } from '../../kit/components/screen-entry';
import { HistoryScreen } from './history-screen';

export const screens: ScreenEntry[] = [
  { path: '/history', label: 'History', icon: IconHistory, component: HistoryScreen, group: 'Testing', order: 30 },
];
