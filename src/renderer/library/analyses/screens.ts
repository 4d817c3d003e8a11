import { IconMap2, IconNews, IconRulerMeasure } from '@tabler/icons-react';
import type { ScreenEntry } from '../../kit/components/screen-entry';
import { PreparationScreen } from './preparation-screen';
import { ProfilesScreen } from './profiles-screen';
import { SentimentScreen } from './sentiment-screen';

export const screens: ScreenEntry[] = [
  {
    path: '/preparation',
    label: 'Preparation',
    icon: IconMap2,
    component: PreparationScreen,
    group: 'Library',
    order: 50,
  },
  {
    path: '/profiles',
    label: 'Profiles',
    icon: IconRulerMeasure,
    component: ProfilesScreen,
    group: 'Library',
    order: 60,
  },
  { path: '/sentiment', label: 'Sentiment', icon: IconNews, component: SentimentScreen, group: 'Library', order: 70 },
];
