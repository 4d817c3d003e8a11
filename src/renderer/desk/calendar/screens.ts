import { IconCalendarEvent } from '@tabler/icons-react';
import type { ScreenEntry } from '../../kit/components/screen-entry';
import { CalendarScreen } from './calendar-screen';

export const screens: ScreenEntry[] = [
  { path: '/calendar', label: 'Calendar', icon: IconCalendarEvent, component: CalendarScreen, order: 57 },
];
