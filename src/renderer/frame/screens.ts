import { type Icon, IconArrowsExchange, IconHome, IconInbox } from '@tabler/icons-react';
import type { ComponentType } from 'react';
import { HomeScreen } from '../home/home-screen';
import { MessagesScreen } from '../messages/messages-screen';
import { TradesScreen } from '../trades/trades-screen';

export interface ScreenEntry {
  path: string;
  label: string;
  icon: Icon;
  component: ComponentType;
  /** The sidebar heading that it sits under. The daily screens have none, and come first. */
  group?: string;
}

export const SCREENS: ScreenEntry[] = [
  { path: '/', label: 'Home', icon: IconHome, component: HomeScreen },
  { path: '/trades', label: 'Trades', icon: IconArrowsExchange, component: TradesScreen },
  { path: '/messages', label: 'Messages', icon: IconInbox, component: MessagesScreen },
];
