import { expect, test } from 'vitest';
import { startDesk } from '../../../../tests/support/desk';

test('marking everything as read outlives a restart, and leaves later messages unread until they are marked', async () => {
  const desk = await startDesk();
  const inbox = async () => {
    const { unread, messages } = await desk.trader('list_messages', { category: 'alert' });
    return { unread, read: messages.map(({ read }) => read), newest: messages[0]?.id as string };
  };
  await desk.agent('emit_alert', { message: 'Before.' });
  await desk.trader('mark_messages_read', {});
  await desk.restart();
  await desk.agent('emit_alert', { message: 'After.' });
  expect(await inbox()).toMatchObject({ unread: 1, read: [false, true] });

  await desk.trader('mark_messages_read', { message_ids: [(await inbox()).newest] });
  expect(await inbox()).toMatchObject({ unread: 0, read: [true, true] });
});
