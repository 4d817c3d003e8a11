import { IconInbox } from '@tabler/icons-react';
import type { ScreenEntry } from '../../kit/components/screen-entry';
import { MessagesScreen } from './messages-screen';

export const screens: ScreenEntry[] = [
  { path: '/messages', label: 'Messages', icon: IconInbox, component: MessagesScreen, order: 60 },
];
