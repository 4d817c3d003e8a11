import { IconBuildingBank } from '@tabler/icons-react';
import type { ScreenEntry } from '../../kit/components/screen-entry';
import { AccountsScreen } from './accounts-screen';

export const screens: ScreenEntry[] = [
  {
    path: '/accounts',
    label: 'Accounts',
    icon: IconBuildingBank,
    component: AccountsScreen,
    group: 'Setup',
    order: 20,
  },
];
