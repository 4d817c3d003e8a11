import type { Handlers } from '#shared/catalogue';
import type { Gate } from '../path/gate';
import type { Testify } from '../path/testimony';
import type { Waiting } from '../path/waiting';
import { requestView } from '../requests/views';

interface Needs {
  gate: Gate;
  waiting: Waiting;
  testify: Testify;
}

/** The trader's answers to requests that exist already. */
export const decisionHandlers = ({
  gate,
  waiting,
  testify,
}: Needs): Handlers<'decide_trade_request' | 'settle_trade_request'> => ({
  decide_trade_request: async (input, { actor }) => requestView(await waiting.outcome(gate.decide(actor, input).id, 0)),
  settle_trade_request: async (input, { actor }) => requestView(await testify(actor, input)),
});
