export const SESSION_STATES = [
  'created',
  'running',
  'paused',
  'risk-paused',
  'time-paused',
  'offline',
  'stopped',
  'completed',
  'failed',
] as const;

export type SessionState = (typeof SESSION_STATES)[number];

/** States of a session that has been started and has not ended. */
export const ACTIVE_STATES = ['running', 'paused', 'risk-paused', 'time-paused', 'offline'] as const;

export const isActiveState = (state: SessionState): boolean => ACTIVE_STATES.some((active) => active === state);

/**
 * The one state table for every kind of session. The app lifts its own three pauses, so `start`
 * does not lead out of them, and a pause by hand outlasts them.
 */
const TRANSITIONS = {
  start: { from: ['created', 'paused', 'stopped', 'failed'], to: 'running' },
  pause: { from: ['running', 'risk-paused', 'time-paused', 'offline'], to: 'paused' },
  stop: { from: ['created', ...ACTIVE_STATES], to: 'stopped' },
  complete: { from: ACTIVE_STATES, to: 'completed' },
  fail: { from: ACTIVE_STATES, to: 'failed' },
  breach: { from: ['running', 'time-paused', 'offline'], to: 'risk-paused' },
  breach_cleared: { from: ['risk-paused'], to: 'running' },
  hours_closed: { from: ['running'], to: 'time-paused' },
  hours_opened: { from: ['time-paused'], to: 'running' },
  disconnect: { from: ['running', 'time-paused'], to: 'offline' },
  reconnect: { from: ['offline'], to: 'running' },
} as const satisfies Record<string, { from: readonly SessionState[]; to: SessionState }>;

export type SessionTrigger = keyof typeof TRANSITIONS;

/** The state that a trigger leads to, or null where it does not apply. */
export function nextSessionState(state: SessionState, trigger: SessionTrigger): SessionState | null {
  const { from, to } = TRANSITIONS[trigger];
  return (from as readonly SessionState[]).includes(state) ? to : null;
}

export const SESSION_KINDS = ['external', 'autonomous', 'strategy', 'signal'] as const;
export type SessionKind = (typeof SESSION_KINDS)[number];
