import { IconKey, IconPlugConnected } from '@tabler/icons-react';
import type { ScreenEntry } from '../../kit/components/screen-entry';
import { ClientsScreen } from './clients-screen';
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
  { path: '/clients', label: 'AI Clients', icon: IconKey, component: ClientsScreen, group: 'Agents', order: 25 },
];
