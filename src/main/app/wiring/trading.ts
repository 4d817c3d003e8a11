import { mandateHandlers } from '../../trading/mandates/handlers';
import { createMandateStore } from '../../trading/mandates/mandate-store';
import { createMandates } from '../../trading/mandates/mandates';
import { createTrading } from '../../trading/orders/orders';
import { openSignatures } from '../../trading/orders/path/signatures';
import type { WithWeb } from './web';

export type WithTrading = ReturnType<typeof composeTrading>;

/** The brokers' sending halves stop here: no later stage is given them. */
export function composeTrading({ senderOf, ...parts }: WithWeb) {
  const { signer, standing } = openSignatures(parts);
  const trading = createTrading({ ...parts, senderOf, signer, standing });
  parts.onClose(trading.close);
  const store = createMandateStore({ ...parts, standing });
  const mandates = createMandates({ ...parts, store, trading });
  const handlers = { ...parts.handlers, ...trading.handlers, ...mandateHandlers({ ...parts, store, mandates }) };
  return { ...parts, signer, standing, trading, mandates, handlers };
}
