import { IconBook2 } from '@tabler/icons-react';
import type { ScreenEntry } from '../../kit/components/screen-entry';
import { PlaybooksScreen } from './playbooks-screen';

export const screens: ScreenEntry[] = [
  { path: '/playbooks', label: 'Playbooks', icon: IconBook2, component: PlaybooksScreen, group: 'Library', order: 10 },
];
