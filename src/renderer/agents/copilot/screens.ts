import { IconWorldSearch } from '@tabler/icons-react';
import type { ScreenEntry } from '../../kit/components/screen-entry';
import { SourcesScreen } from './sources-screen';

export const screens: ScreenEntry[] = [
  {
    path: '/sources',
    label: 'Copilot sources',
    icon: IconWorldSearch,
    component: SourcesScreen,
    group: 'Agents',
    order: 90,
  },
];
