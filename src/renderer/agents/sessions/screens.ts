import { IconRobot } from '@tabler/icons-react';
import type { ScreenEntry } from '../../kit/components/screen-entry';
import { SessionsScreen } from './sessions-screen';

export const screens: ScreenEntry[] = [
  { path: '/sessions', label: 'Sessions', icon: IconRobot, component: SessionsScreen, group: 'Agents', order: 10 },
];
