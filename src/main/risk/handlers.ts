import { loosenedLimits } from '../../engine/risk/tightness';
import type { HandlersFor } from '../../shared/catalogue';
import type { riskOperations } from '../../shared/catalogue/risk';
import { AppError } from '../../shared/errors';
import { loginOf } from '../accounts/tables';
import type { Venues } from '../accounts/venues';
import type { KillSwitch } from './halt';
import type { LimitStore } from './limits';
import type { RiskStatusOf } from './status';
import type { Suggestions } from './suggestions';

interface Needs {
  venues: Venues;
  limits: LimitStore;
  suggestions: Suggestions;
  killSwitch: KillSwitch;
  riskStatusOf: RiskStatusOf;
}

export function riskHandlers(needs: Needs): HandlersFor<typeof riskOperations> {
  const { venues, limits, suggestions, killSwitch, riskStatusOf } = needs;

  function scopeOf(accountId: string | undefined) {
    if (accountId === undefined) return { scope: null, scopeName: 'the global limits' };
    const { account } = venues.get(accountId);
    return { scope: loginOf(account), scopeName: `the limits of ${account.name}` };
  }

  return {
    get_risk_settings({ account_id }) {
      const { scope } = scopeOf(account_id);
      return { account_id: account_id ?? null, limits: limits.get(scope), effective: limits.effective(scope) };
    },

    update_risk_settings({ account_id, reason, ...patch }, { actor }) {
      if (Object.keys(patch).length === 0) throw new AppError('invalid_input', 'Give at least one limit to change.');
      const { scope, scopeName } = scopeOf(account_id);
      const inForce = limits.effective(scope);
      const loosened = loosenedLimits(inForce, { ...inForce, ...patch });

      if (actor.kind !== 'person' && loosened.length > 0) {
        suggestions.suggest(actor, { scope, scopeName, patch, reason });
        const note = `This loosens ${loosened.join(', ')}, so nothing changed. It is in the trader's inbox as a suggestion.`;
        return { status: 'suggested', limits: limits.get(scope), notes: [note] };
      }
      limits.apply(actor, scope, patch);
      const overruled = loosenedLimits(limits.effective(scope), { ...inForce, ...patch });
      const notes = overruled.map((name) => `The global ${name} is tighter, and still applies.`);
      return { status: 'applied', limits: limits.get(scope), notes };
    },

    decide_risk_suggestion({ suggestion_id, decision }, { actor }) {
      suggestions.decide(actor, suggestion_id, decision === 'apply' ? 'applied' : 'dismissed');
      return {};
    },

    get_risk_status: ({ account_id, mode }) => riskStatusOf(venues.get(account_id, mode)),

    halt_trading: ({ reason }, { actor }) => ({ halt: killSwitch.engage(actor, reason) }),

    get_halt: () => ({ halt: killSwitch.current() }),

    lift_halt(_input, { actor }) {
      killSwitch.lift(actor);
      return {};
    },
  };
}
