import { desc, eq, sql } from 'drizzle-orm';
import type { Actor } from '#shared/actor';
import type { Entry, ToolUse } from '#shared/catalogue/copilot';
import { notFound } from '#shared/errors';
import type { Uses } from '../../platform/events/foundation';
import { type Conversation, conversations, conversationEntries as entries } from './tables';

export const COPILOT: Actor = { kind: 'agent', name: 'Copilot', surface: 'dock' };

const entryOf = ({ seq, kind, text, tool }: typeof entries.$inferSelect): Entry => ({
  id: String(seq),
  kind,
  text,
  tool,
});

export type Conversations = ReturnType<typeof createConversations>;

export function createConversations({ db, changes, clock, newId }: Uses<'db' | 'changes' | 'clock' | 'newId'>) {
  db.update(entries)
    .set({ text: 'The app stopped.', tool: sql`json_set(${entries.tool}, '$.status', 'failed')` })
    .where(sql`${entries.tool} ->> 'status' in ('asking', 'running')`)
    .run();

  function get(id: string): Conversation {
    const conversation = db.select().from(conversations).where(eq(conversations.id, id)).get();
    if (!conversation) throw notFound('conversation', id, 'list_conversations');
    return conversation;
  }

  function entry(id: string) {
    const row = db
      .select()
      .from(entries)
      .where(eq(entries.seq, Number(id) || 0))
      .get();
    if (!row) throw notFound('entry', id, 'get_conversation');
    return row;
  }

  return {
    get,
    entry,

    latest: () =>
      db
        .select({ id: conversations.id, title: conversations.title, updatedAt: conversations.updatedAt })
        .from(conversations)
        .orderBy(desc(conversations.updatedAt))
        .limit(100)
        .all(),

    entries: (id: string): Entry[] =>
      db.select().from(entries).where(eq(entries.conversationId, id)).orderBy(entries.seq).all().map(entryOf),

    create(firstWords: string): string {
      const title = firstWords.replace(/\s+/g, ' ').slice(0, 60);
      const fresh = { title, messages: [], families: [], tainted: false, knownUrls: [], updatedAt: clock.now() };
      return db
        .insert(conversations)
        .values({ id: newId('cnv'), ...fresh })
        .returning()
        .get().id;
    },

    update: (id: string, patch: Partial<Conversation>) =>
      void db
        .update(conversations)
        .set({ ...patch, updatedAt: clock.now() })
        .where(eq(conversations.id, id))
        .run(),

    add: (
      actor: Actor,
      conversationId: string,
      kind: Entry['kind'],
      text: string,
      tool: ToolUse | null = null,
    ): string =>
      changes.commit(() => {
        const { seq } = db.insert(entries).values({ conversationId, kind, text, tool }).returning().get();
        changes.record(actor, 'conversation.continued', conversationId, { kind, tool: tool?.name });
        return String(seq);
      }),

    amendTool: (actor: Actor, entryId: string, patch: Partial<ToolUse>, text = ''): void =>
      changes.commit(() => {
        const { seq, tool, conversationId } = entry(entryId);
        db.update(entries)
          .set({ text, tool: { ...(tool as ToolUse), ...patch } })
          .where(eq(entries.seq, seq))
          .run();
        changes.record(actor, 'conversation.tool_used', conversationId, { tool: tool?.name, status: patch.status });
      }),

    remove: (actor: Actor, id: string): void =>
      changes.commit(() => {
        db.delete(conversations)
          .where(eq(conversations.id, get(id).id))
          .run();
        changes.record(actor, 'conversation.deleted', id);
      }),
  };
}
