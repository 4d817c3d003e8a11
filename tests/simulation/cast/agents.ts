import { agent } from '../../../src/main/app/api/callers';
import { SESSION_ID } from '../accounts';
import type { CrashableApp } from '../app/crashable-app';
import type { Scene } from '../scene';
import { someChange, someEntry } from './wishes';

const AGENTS = [agent('First', 'all'), agent('Second', 'all')] as const;

/** Nothing is awaited, so calls overlap as they would from separate clients. */
export function agentsIn(scene: Scene, app: CrashableApp) {
  const { dice, market, consent } = scene;
  let proposals = 0;

  return {
    propose(mayChange: boolean): void {
      const change = mayChange ? someChange(scene, market.leader) : null;
      const input = {
        ...(change ?? { session_id: SESSION_ID, ...someEntry(scene) }),
        ...(dice.chance(0.5) && { idempotency_key: `proposal-${proposals++}` }),
        reasoning: 'Simulated.',
        wait_seconds: 0,
      };
      for (const caller of dice.strikes('concurrent agents') ? AGENTS : [AGENTS[0]])
        void app.call(caller, change ? 'execute_trade_action' : 'execute_trade', input);
    },

    async halt(): Promise<void> {
      if (await app.call(AGENTS[0], 'halt_trading', { reason: 'Simulated.' })) consent.halted = true;
    },
  };
}
