import { and, count, desc, eq, lt, ne } from 'drizzle-orm';
import { SYSTEM } from '#shared/actor';
import { type DeliveryView, SERVICES, type Service } from '#shared/catalogue/alerts';
import { messageOf } from '#shared/errors';
import { DAY_MS, MINUTE_MS, SECOND_MS, toIso } from '#shared/units';
import { newestFirst, type PageRequest, pageOf } from '../../platform/db/paging';
import type { Uses } from '../../platform/events/foundation';
import type { Inbox } from '../../platform/inbox/inbox';
import { backoffMs } from '../../platform/runtime/backoff';
import type { Cancel } from '../../platform/runtime/clock';
import type { Notice } from './notice';
import { type Courier, Refusal, SlowDown } from './services/courier';
import { type Delivery, outbox } from './tables';

const MAX_PENDING = 200;
const KEPT_ROWS = 2000;
const RETRIES = { firstMs: 5 * SECOND_MS, longestMs: 10 * MINUTE_MS };

function rankOf({ topic }: Notice): number {
  if (topic === 'cards') return 0;
  if (topic === 'risk' || topic === 'connection') return 1;
  return topic === 'agent' ? 3 : 2;
}

interface Lane {
  sending: Promise<void>;
  cancelPause?: Cancel;
}

interface Needs extends Uses<'db' | 'changes' | 'clock' | 'log'> {
  couriers: Record<Service, Courier>;
  inbox: Inbox;
  redact(text: string): string;
  isWaiting(requestId: string): boolean;
}

export type Outbox = ReturnType<typeof createOutbox>;

/** One lane for each service, which sends a message at a time at that service's pace, and outlives restarts. */
export function createOutbox({ db, changes, clock, log, couriers, inbox, redact, isWaiting }: Needs) {
  const closing = new AbortController();
  const lanes = new Map<Service, Lane>();
  const refusing = new Set<Service>();

  const pendingFor = (service: Service) => and(eq(outbox.status, 'pending'), eq(outbox.service, service));
  const pending = (service: Service) => db.select().from(outbox).where(pendingFor(service));

  function update({ seq, service }: Delivery, patch: Pick<Delivery, 'status' | 'problem'> & Partial<Delivery>): void {
    changes.commit(() => {
      db.update(outbox).set(patch).where(eq(outbox.seq, seq)).run();
      const action = patch.status === 'pending' ? 'delayed' : patch.status;
      changes.record(SYSTEM, `delivery.${action}`, String(seq), { service });
    });
  }

  function whyDrop({ service, notice, createdAt }: Delivery): string | null {
    if (!couriers[service].isSetUp()) return 'The channel was disconnected.';
    if (notice.requestId !== undefined && !isWaiting(notice.requestId)) return 'The card no longer waited.';
    return clock.now() - createdAt > DAY_MS ? 'It could not be sent within a day.' : null;
  }

  function reportRefusal(service: Service, problem: string): void {
    if (refusing.has(service)) return;
    refusing.add(service);
    const title = `Alerts by ${service} are not getting through`;
    inbox.post({ category: 'alert', severity: 'warning', title, body: `${problem} Check the channel under Alerts.` });
  }

  async function attempt(delivery: Delivery): Promise<number> {
    const { service, notice } = delivery;
    const attempts = delivery.attempts + 1;
    try {
      await couriers[service].send(notice, closing.signal);
      update(delivery, { status: 'sent', attempts, problem: null });
      refusing.delete(service);
    } catch (error) {
      if (closing.signal.aborted) return 0;
      const problem = redact(messageOf(error));
      update(delivery, { status: error instanceof Refusal ? 'failed' : 'pending', attempts, problem });
      if (error instanceof SlowDown) return Math.max(error.waitMs, couriers[service].paceMs);
      if (!(error instanceof Refusal)) return backoffMs(attempts, RETRIES);
      reportRefusal(service, problem);
    }
    return couriers[service].paceMs;
  }

  /** Gives the pause that must follow. */
  async function handle(delivery: Delivery): Promise<number> {
    try {
      const problem = whyDrop(delivery);
      if (problem === null) return await attempt(delivery);
      update(delivery, { status: 'dropped', problem });
      return 0;
    } catch (err) {
      log.error({ err }, 'The outbox failed');
      return RETRIES.longestMs;
    }
  }

  function run(service: Service): void {
    if (lanes.has(service) || closing.signal.aborted) return;
    const next = pending(service).orderBy(outbox.rank, outbox.seq).limit(1).get();
    if (!next) return;
    const resume = () => lanes.delete(service) && run(service);
    const lane: Lane = {
      sending: handle(next).then((pauseMs) => {
        if (pauseMs > 0 && !closing.signal.aborted) lane.cancelPause = clock.after(pauseMs, resume);
        else setImmediate(resume);
      }),
    };
    lanes.set(service, lane);
  }

  function add(service: Service, notice: Notice): void {
    const row = { service, notice, rank: rankOf(notice), status: 'pending' as const, createdAt: clock.now() };
    const { seq } = db.insert(outbox).values(row).returning().get();
    db.delete(outbox)
      .where(and(lt(outbox.seq, seq - KEPT_ROWS), ne(outbox.status, 'pending')))
      .run();
    const waiting = db.select({ total: count() }).from(outbox).where(pendingFor(service)).get()?.total ?? 0;
    const least = waiting > MAX_PENDING && pending(service).orderBy(desc(outbox.rank), outbox.seq).limit(1).get();
    if (least) update(least, { status: 'dropped', problem: `More than ${MAX_PENDING} messages were waiting.` });
  }

  for (const service of SERVICES) run(service);

  return {
    add(deliveries: readonly { service: Service; notice: Notice }[]): void {
      if (deliveries.length === 0) return;
      changes.commit(() => {
        for (const { service, notice } of deliveries) add(service, notice);
      });
      for (const service of SERVICES) run(service);
    },

    page(request: PageRequest) {
      const rows = newestFirst(db.select().from(outbox), outbox.seq, request);
      return pageOf(
        'deliveries',
        rows,
        request,
        ({ seq, service, notice, status, attempts, problem, createdAt }): DeliveryView => ({
          ...{ id: String(seq), service, title: notice.title, status, attempts, problem },
          created_at: toIso(createdAt),
        }),
      );
    },

    async close(): Promise<void> {
      closing.abort();
      for (const lane of lanes.values()) lane.cancelPause?.();
      await Promise.all([...lanes.values()].map(({ sending }) => sending));
    },
  };
}
