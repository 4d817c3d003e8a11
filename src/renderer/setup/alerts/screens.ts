import { IconBell } from '@tabler/icons-react';
import { lazy } from 'react';
import type { ScreenEntry } from '../../kit/components/screen-entry';

const AlertsScreen = lazy(async () => ({ default: (await import('./alerts-screen')).AlertsScreen }));

export const screens: ScreenEntry[] = [
  { path: '/alerts', label: 'Alerts', icon: IconBell, component: AlertsScreen, group: 'Setup', order: 30 },
];
