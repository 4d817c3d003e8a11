import { IconChartHistogram } from '@tabler/icons-react';
import { lazy } from 'react';
import type { ScreenEntry } from '../../kit/components/screen-entry';

const DashboardScreen = lazy(async () => ({ default: (await import('./dashboard-screen')).DashboardScreen }));

export const screens: ScreenEntry[] = [
  { path: '/dashboard', label: 'Dashboard', icon: IconChartHistogram, component: DashboardScreen, order: 55 },
];
