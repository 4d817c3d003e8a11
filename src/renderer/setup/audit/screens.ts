import { IconListSearch } from '@tabler/icons-react';
import type { ScreenEntry } from '../../kit/components/screen-entry';
import { AuditScreen } from './audit-screen';

export const screens: ScreenEntry[] = [
  { path: '/audit', label: 'Audit', icon: IconListSearch, component: AuditScreen, group: 'Setup', order: 40 },
];
