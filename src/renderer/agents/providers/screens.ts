import { IconCpu } from '@tabler/icons-react';
import type { ScreenEntry } from '../../kit/components/screen-entry';
import { ProvidersScreen } from './providers-screen';

export const screens: ScreenEntry[] = [
  { path: '/providers', label: 'AI Providers', icon: IconCpu, component: ProvidersScreen, group: 'Agents', order: 30 },
];
