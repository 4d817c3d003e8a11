import { IconHome } from '@tabler/icons-react';
import type { ScreenEntry } from '../kit/components/screen-entry';
import { HomeScreen } from './home-screen';

export const screens: ScreenEntry[] = [{ path: '/', label: 'Home', icon: IconHome, component: HomeScreen, order: 10 }];
