import { IconSettings } from '@tabler/icons-react';
import type { ScreenEntry } from '../../kit/components/screen-entry';
import { SettingsScreen } from './settings-screen';

export const screens: ScreenEntry[] = [
  { path: '/settings', label: 'Settings', icon: IconSettings, component: SettingsScreen, group: 'Setup', order: 90 },
];
