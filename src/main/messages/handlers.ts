import { setImmediate as nextTurn } from 'node:timers/promises';
import { and, count, desc, eq, inArray, isNotNull, isNull, lte, max, type SQL, sql } from 'drizzle-orm';
import type { HandlersFor } from '../../shared/catalogue';
import { MAX_UNREAD, type MessageView, type messageOperations } from '../../shared/catalogue/messages';
import { toIso } from '../../shared/units';
import { beforeCursor, matches, pageOf } from '../db/paging';
import type { Uses } from '../events/foundation';
import { messages } from './tables';

/** How many rows are marked before an order may have its turn. */
const BATCH = 1000;

const isUnread = eq(messages.read, false);
const SHOWN = {
  all: undefined,
  unread: isUnread,
  needs_action: and(isNotNull(messages.actionId), isNull(messages.resolution)),
};

function messageView({ seq, actionKind, actionId, createdAt, ...message }: typeof messages.$inferSelect): MessageView {
  return {
    id: String(seq),
    ...message,
    action: actionKind && actionId ? { kind: actionKind, id: actionId } : null,
    created_at: toIso(createdAt),
  };
}

export function messageHandlers({ db, changes }: Uses<'db' | 'changes'>): HandlersFor<typeof messageOperations> {
  const unreadSeqs = (limit: number, where?: SQL) =>
    db.select({ seq: messages.seq }).from(messages).where(and(isUnread, where)).limit(limit);

  return {
    list_messages({ category, show, ...request }) {
      // The plus keeps SQLite from walking a whole category to find its few rows that need the trader.
      const ofCategory =
        category && show === 'needs_action'
          ? sql`+${messages.category} = ${category}`
          : matches(messages.category, category);
      const rows = db
        .select()
        .from(messages)
        .where(and(ofCategory, SHOWN[show], beforeCursor(messages.seq, request)))
        .orderBy(desc(messages.seq))
        .limit(request.limit + 1)
        .all();
      const { items, ...page } = pageOf(rows, request, messageView);
      const unread = db.select({ total: count() }).from(unreadSeqs(MAX_UNREAD).as('unread')).get()?.total ?? 0;
      return { messages: items, unread, ...page };
    },

    async mark_messages_read({ message_ids }, { actor }) {
      const newest =
        db
          .select({ seq: max(messages.seq) })
          .from(messages)
          .get()?.seq ?? 0;
      const chosen = message_ids ? inArray(messages.seq, message_ids.map(Number)) : lte(messages.seq, newest);
      const markBatch = () =>
        db
          .update(messages)
          .set({ read: true })
          .where(inArray(messages.seq, unreadSeqs(BATCH, chosen)))
          .run().changes;
      let marked = markBatch();
      for (let last = marked; last === BATCH; marked += last) {
        await nextTurn();
        last = markBatch();
      }
      if (marked > 0) changes.record(actor, 'message.read', 'inbox', { marked });
      return {};
    },
  };
}
