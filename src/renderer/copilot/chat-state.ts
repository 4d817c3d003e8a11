import { useState } from 'react';
import { create } from 'zustand';
import { call, showError, useOperation } from '../api/client';
import { useAppEvent } from '../api/events';
import { setDockOpen } from '../state/desk';

export const useChat = create<{ conversationId: string | null }>(() => ({ conversationId: null }));

export const showConversation = (conversationId: string | null): void => useChat.setState({ conversationId });

export function useConversation() {
  const id = useChat((chat) => chat.conversationId);
  return { id, conversation: useOperation('get_conversation', id ? { conversation_id: id } : null).data };
}

/** The answer that is being written. It gives way as soon as the saved entries grow. */
export function useStreamedText(conversationId: string | null, entryCount: number): string {
  const [streamed, setStreamed] = useState({ conversationId, entryCount, text: '' });
  useAppEvent((event) => {
    if (event.type === 'copilot_text' && event.conversationId === conversationId)
      setStreamed({ conversationId, entryCount, text: event.text });
  });
  return streamed.conversationId === conversationId && streamed.entryCount === entryCount ? streamed.text : '';
}

/** Starts a conversation from another screen. Set `quotesOutsideText` when the text holds something from the web. */
export function handToCopilot(text: string, { quotesOutsideText = false } = {}): void {
  call('send_copilot_message', { text, quotes_outside_text: quotesOutsideText }).then(({ conversation_id }) => {
    showConversation(conversation_id);
    setDockOpen(true);
  }, showError);
}
