import { formatTime } from './figures';

/** The app's messages carry UTC, for agents. The trader reads their own zone. */
export const inLocalTime = (text: string): string => text.replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, formatTime);
