import { IconChartCandle } from '@tabler/icons-react';
import type { ScreenEntry } from '../../kit/components/screen-entry';
import { ChartScreen } from './chart-screen';

export const screens: ScreenEntry[] = [
  { path: '/chart', label: 'Chart', icon: IconChartCandle, component: ChartScreen, order: 20 },
];
