import { openSigner } from '../trading/path/signer';
import { createTrading } from '../trading/trading';
import type { WithSessions } from './sessions';

export type WithTrading = ReturnType<typeof composeTrading>;

/** The brokers' sending halves stop here: no later stage is given them. */
export function composeTrading({ senderOf, ...parts }: WithSessions) {
  const signer = openSigner(`${parts.databasePath}.key`);
  const trading = createTrading({ ...parts, senderOf, signer });
  parts.onClose(trading.close);
  return { ...parts, signer, trading, handlers: { ...parts.handlers, ...trading.handlers } };
}
