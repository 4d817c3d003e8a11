import { WEEKDAYS } from '#shared/autopilot';
import { capitalised } from '../format/wording';

/** From `Mon` to `Sun`. */
export const DAY_LABELS = WEEKDAYS.map(capitalised);
