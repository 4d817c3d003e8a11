import { WEEKDAYS } from '#shared/autopilot';

export const dayLabel = (day: string): string => day.charAt(0).toUpperCase() + day.slice(1);

/** From `Mon` to `Sun`. */
export const DAY_LABELS = WEEKDAYS.map(dayLabel);
