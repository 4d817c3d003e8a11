import { IconKey } from '@tabler/icons-react';
import type { ScreenEntry } from '../components/screen-entry';
import { ClientsScreen } from './clients-screen';

export const screens: ScreenEntry[] = [
  { path: '/clients', label: 'AI Clients', icon: IconKey, component: ClientsScreen, group: 'Agents', order: 25 },
];
