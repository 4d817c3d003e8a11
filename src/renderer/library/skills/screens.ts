import { IconSchool } from '@tabler/icons-react';
import type { ScreenEntry } from '../../kit/components/screen-entry';
import { SkillsScreen } from './skills-screen';

export const screens: ScreenEntry[] = [
  { path: '/skills', label: 'Skills', icon: IconSchool, component: SkillsScreen, group: 'Library', order: 30 },
];
