import { IconShieldHalf } from '@tabler/icons-react';
import type { ScreenEntry } from '../../kit/components/screen-entry';
import { RiskScreen } from './risk-screen';

export const screens: ScreenEntry[] = [
  { path: '/risk', label: 'Risk', icon: IconShieldHalf, component: RiskScreen, order: 40 },
];
