import { IconBookmark } from '@tabler/icons-react';
import type { ScreenEntry } from '../../kit/components/screen-entry';
import { LearningsScreen } from './learnings-screen';

export const screens: ScreenEntry[] = [
  {
    path: '/learnings',
    label: 'Learnings',
    icon: IconBookmark,
    component: LearningsScreen,
    group: 'Library',
    order: 35,
  },
];
