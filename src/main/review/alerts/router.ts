import { eq } from 'drizzle-orm';
import {
  ALWAYS_IN_INBOX,
  CHANNELS,
  type Channel,
  type Routes,
  SERVICES,
  type Service,
  type Topic,
} from '#shared/catalogue/alerts';
import type { MessageView } from '#shared/catalogue/messages';
import { SECOND_MS } from '#shared/units';
import { storedValue } from '../../platform/db/stored-value';
import type { Uses } from '../../platform/events/foundation';
import type { Inbox } from '../../platform/inbox/inbox';
import { messages } from '../../platform/inbox/tables';
import { type Notice, oneLine, QUOTE_LABEL } from './notice';
import type { Outbox } from './outbox';
import type { Courier } from './services/courier';

const DEFAULT_ROUTES: Routes = {
  cards: ['telegram'],
  trades: ['telegram', 'discord'],
  risk: ['toast', ...SERVICES],
  connection: [...CHANNELS],
  price: ['inbox', 'toast', 'telegram', 'discord'],
  agent: ['inbox', 'toast', 'telegram', 'discord'],
  reports: ['inbox', ...SERVICES],
  system: [],
};

/** The messages that other features post. The remaining categories are posted from here. */
const TOPIC_OF: Partial<Record<MessageView['category'], Topic>> = {
  approval: 'cards',
  trade: 'trades',
  risk: 'risk',
  system: 'system',
};

const TOAST_LIFE_MS = 10 * SECOND_MS;
const MAX_TOASTS_AT_ONCE = 3;

interface Needs extends Uses<'db' | 'changes' | 'log' | 'toaster' | 'raiseUi' | 'settings'> {
  inbox: Inbox;
  outbox: Outbox;
  couriers: Record<Service, Courier>;
  phoneApprovesCards(): boolean;
}

export type Router = ReturnType<typeof createRouter>;

/** Sends each notice where the trader wants its topic. Nothing else chooses a recipient. */
export function createRouter(needs: Needs) {
  const { db, changes, log, inbox, outbox, toaster, couriers, settings } = needs;
  const chosen = storedValue<Partial<Routes>>(db, 'alert_routes', {});
  const routes = (): Routes => ({ ...DEFAULT_ROUTES, ...chosen.get() });
  const unsent: Notice[] = [];

  function channelsOf(topic: Topic): Channel[] {
    const wanted = routes()[topic];
    return CHANNELS.filter((channel) => {
      if (channel === 'inbox') return ALWAYS_IN_INBOX.includes(topic) || wanted.includes(channel);
      // A card has its own toast, with buttons.
      if (channel === 'toast') return wanted.includes(channel) && topic !== 'cards' && settings().toasts;
      if (channel === 'telegram' && topic === 'cards' && needs.phoneApprovesCards()) return true;
      return wanted.includes(channel) && couriers[channel].isSetUp();
    });
  }

  function toast({ title, body, quoted }: Notice): void {
    const message = quoted ? `${oneLine(body, 120)} ${QUOTE_LABEL} “${oneLine(quoted, 200)}”` : oneLine(body, 300);
    toaster.show({ title: oneLine(title, 120), message, buttons: [], lifetimeMs: TOAST_LIFE_MS }, needs.raiseUi);
  }

  function flush(): void {
    try {
      const routed = unsent.splice(0).map((notice) => ({ notice, channels: channelsOf(notice.topic) }));
      const to = (channel: Channel) => routed.filter(({ channels }) => channels.includes(channel));
      outbox.add(SERVICES.flatMap((service) => to(service).map(({ notice }) => ({ service, notice }))));
      for (const { notice } of to('toast').slice(-MAX_TOASTS_AT_ONCE)) toast(notice);
    } catch (err) {
      log.error({ err }, 'Alerts could not be routed');
    }
  }

  /** In a later turn, since the caller may be the order path. */
  function forward(notice: Notice): void {
    if (unsent.push(notice) === 1) setImmediate(flush);
  }

  const stopListening = changes.on('message.posted', ({ subjectId }) => {
    const message = db
      .select()
      .from(messages)
      .where(eq(messages.seq, Number(subjectId)))
      .get();
    const topic = message && TOPIC_OF[message.category];
    if (!message || !topic) return;
    const { severity, title, body, quoted, actionKind, actionId } = message;
    const requestId = (actionKind === 'decide_request' && actionId) || undefined;
    const heading = requestId ? `Approval needed: ${title}` : title;
    forward({ topic, severity, title: heading, body, quoted: quoted ?? undefined, requestId });
  });

  return {
    routes,
    choose: (changed: Partial<Routes>) => chosen.set({ ...chosen.get(), ...changed }),

    /** Gives the channels that the notice is going to. */
    notify(notice: Notice, { inboxOnly = false } = {}): Channel[] {
      const { topic, severity, title, body, quoted } = notice;
      const channels: Channel[] = inboxOnly ? ['inbox'] : channelsOf(topic);
      const category = topic === 'reports' ? 'report' : 'alert';
      if (channels.includes('inbox')) inbox.post({ category, severity, title, body, quoted });
      if (!inboxOnly) forward(notice);
      return channels;
    },

    close(): void {
      stopListening();
      flush();
    },
  };
}
