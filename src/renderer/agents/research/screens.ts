import { IconTelescope } from '@tabler/icons-react';
import type { ScreenEntry } from '../../kit/components/screen-entry';
import { ResearchScreen } from './research-screen';

export const screens: ScreenEntry[] = [
  { path: '/research', label: 'Research', icon: IconTelescope, component: ResearchScreen, group: 'Agents', order: 15 },
];
