import { IconPackage } from '@tabler/icons-react';
import type { ScreenEntry } from '../../kit/components/screen-entry';
import { DataPackagesScreen } from './data-packages-screen';

export const screens: ScreenEntry[] = [
  {
    path: '/data-packages',
    label: 'Data packages',
    icon: IconPackage,
    component: DataPackagesScreen,
    group: 'Library',
    order: 40,
  },
];
