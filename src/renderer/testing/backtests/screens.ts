import { IconFlask } from '@tabler/icons-react';
import { lazy } from 'react';
import type { ScreenEntry } from '../../kit/components/screen-entry';

const component = lazy(async () => ({ default: (await import('./backtests-screen')).BacktestsScreen }));

export const screens: ScreenEntry[] = [
  { path: '/backtests', label: 'Backtests', icon: IconFlask, component, group: 'Testing', order: 20 },
];
