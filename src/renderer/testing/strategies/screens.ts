import { IconCode } from '@tabler/icons-react';
import { lazy } from 'react';
import type { ScreenEntry } from '../../kit/components/screen-entry';

const component = lazy(async () => ({ default: (await import('./strategies-screen')).StrategiesScreen }));

export const screens: ScreenEntry[] = [
  { path: '/strategies', label: 'Strategies', icon: IconCode, component, group: 'Testing', order: 10 },
];
