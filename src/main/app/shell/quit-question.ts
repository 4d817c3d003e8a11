import type { App } from '../wiring/app';

const WHAT_STOPS =
  'Stops and targets stay at the broker. Limit monitoring, flattening, trailing stops and every other protection stop with the app, except what a guard in the terminal takes over (Risk > Guard).';

/** What the trader must confirm before the app quits. Null when nothing is at stake. */
export function questionBeforeQuit(app: Pick<App, 'hasRealExposure'>): { message: string; detail: string } | null {
  const exposed = app.hasRealExposure();
  if (exposed === false) return null;
  if (exposed) return { message: 'Quit with real-money trades open?', detail: WHAT_STOPS };
  return {
    message: 'Quit although real-money trades may be open?',
    detail: `Countersign could not read its records, so look in your terminal. ${WHAT_STOPS}`,
  };
}
