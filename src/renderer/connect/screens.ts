import { IconPlugConnected } from '@tabler/icons-react';
import type { ScreenEntry } from '../components/screen-entry';
import { ConnectScreen } from './connect-screen';

export const screens: ScreenEntry[] = [
  {
    path: '/connect',
    label: 'Connect an agent',
    icon: IconPlugConnected,
    component: ConnectScreen,
    group: 'Agents',
    order: 20,
  },
];
