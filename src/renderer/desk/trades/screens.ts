import { IconArrowsExchange } from '@tabler/icons-react';
import type { ScreenEntry } from '../../kit/components/screen-entry';
import { TradesScreen } from './trades-screen';

export const screens: ScreenEntry[] = [
  { path: '/trades', label: 'Trades', icon: IconArrowsExchange, component: TradesScreen, order: 30 },
];
