import { IconBulb } from '@tabler/icons-react';
import type { ScreenEntry } from '../../kit/components/screen-entry';
import { IdeasScreen } from './ideas-screen';

export const screens: ScreenEntry[] = [
  { path: '/ideas', label: 'Trade ideas', icon: IconBulb, component: IdeasScreen, group: 'Library', order: 20 },
];
