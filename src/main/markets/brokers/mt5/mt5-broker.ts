import type { Zone } from '#engine/zones';
import type { Broker } from '../broker';
import { createFeed, type FeedNeeds } from './feed';
import { createLink, type LinkNeeds } from './link';
import { createReader } from './reader';
import { rememberOrders } from './recording';
import { createSender } from './sender';
import { recordTranscript } from './transcript';

interface Needs extends LinkNeeds, FeedNeeds {
  currency(): string;
  zone(): Zone;
  /** Runs for each request that may have reached the trade server. It must not throw. */
  onRequest?(): void;
}

export type Mt5Broker = ReturnType<typeof createMt5Broker>;

/** One login at a MetaTrader 5 broker. What the trader can change is asked for each time it is needed. */
export function createMt5Broker(needs: Needs) {
  const link = createLink(needs);
  const desk = { call: link.call, clock: needs.clock, currency: needs.currency, zone: needs.zone };
  const { feed, forgetContracts } = createFeed(desk, link, needs);
  const { sender, latestOrders } = rememberOrders(link.inOneTurn, needs.clock.now, (inOneTurn) =>
    createSender({ ...desk, inOneTurn }, needs.login, needs.onRequest),
  );
  const broker: Broker = {
    feed,
    reader: createReader(desk),
    sender,
    offlineReason: link.offlineReason,
    close: link.close,
  };
  return {
    broker,
    /** What setting up and checking need. None of it can send. */
    controls: {
      status: link.status,
      restart: link.restart,
      dataFolder: link.dataFolder,
      offlineReason: link.offlineReason,
      latestTick: () => link.call('latest_tick', {}),
      forgetContracts,
      transcript: (symbol?: string) => recordTranscript({ ...desk, shelf: needs.shelf }, link, latestOrders(), symbol),
    },
  };
}
