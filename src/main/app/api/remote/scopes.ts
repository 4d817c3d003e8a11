import { catalogue, isOperationName, type OperationName } from '#shared/catalogue';
import type { Scope } from '#shared/catalogue/access';
import type { Operation } from '#shared/catalogue/operation';
import type { Mode } from '#shared/trading';
import { parseArguments } from '../arguments';

/** These put a live session to work, or change what one does. So does any write that asks for live mode. */
const STEERS_A_SESSION: readonly OperationName[] = [
  'start_session',
  'update_session',
  'link_playbook',
  'unlink_playbook',
];

export type ModeOf = (sessionId: string) => Mode;

function startsSomethingLive(name: OperationName, input: unknown, modeOf: ModeOf): boolean {
  if (name === 'request_demo_trade') return true;
  try {
    const { mode, session_id } = parseArguments(catalogue[name].input, input) as { mode?: Mode; session_id: string };
    return mode === 'live' || (STEERS_A_SESSION.includes(name) && modeOf(session_id) === 'live');
  } catch {
    // Bad arguments and unknown sessions fail in the same way when the call is dispatched.
    return false;
  }
}

/** What a call needs. An unknown operation, or one of the trader's, is refused whatever the scopes. */
export function scopesFor(name: string, input: unknown, modeOf: ModeOf): Scope[] {
  if (!isOperationName(name)) return [];
  const { access }: Operation = catalogue[name];
  if (access === 'person') return [];
  if (access === 'write' && startsSomethingLive(name, input, modeOf)) return ['mcp:write', 'mcp:trade'];
  return [`mcp:${access}`];
}
