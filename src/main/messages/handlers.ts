import { and, count, desc, eq, inArray, isNotNull, isNull } from 'drizzle-orm';
import type { HandlersFor } from '../../shared/catalogue';
import type { MessageView, messageOperations } from '../../shared/catalogue/messages';
import { toIso } from '../../shared/units';
import { beforeCursor, matches, pageOf } from '../db/paging';
import type { Uses } from '../events/foundation';
import { messages } from './tables';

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

export const messageHandlers = ({ db, changes }: Uses<'db' | 'changes'>): HandlersFor<typeof messageOperations> => ({
  list_messages(input) {
    const rows = db
      .select()
      .from(messages)
      .where(and(matches(messages.category, input.category), SHOWN[input.show], beforeCursor(messages.seq, input)))
      .orderBy(desc(messages.seq))
      .limit(input.limit + 1)
      .all();
    const { items, ...page } = pageOf(rows, input, messageView);
    const unread = db.select({ total: count() }).from(messages).where(isUnread).get()?.total ?? 0;
    return { messages: items, unread, ...page };
  },

  mark_messages_read: ({ message_ids }, { actor }) =>
    changes.commit(() => {
      const chosen = message_ids && inArray(messages.seq, message_ids.map(Number));
      const marked = db.update(messages).set({ read: true }).where(and(isUnread, chosen)).run().changes;
      if (marked > 0) changes.record(actor, 'message.read', 'inbox', { marked });
      return {};
    }),
});
