import { IconRocket } from '@tabler/icons-react';
import type { ScreenEntry } from '../../kit/components/screen-entry';
import { DeploymentsScreen } from './deployments-screen';

export const screens: ScreenEntry[] = [
  {
    path: '/deployments',
    label: 'Deployments',
    icon: IconRocket,
    component: DeploymentsScreen,
    group: 'Testing',
    order: 25,
  },
];
