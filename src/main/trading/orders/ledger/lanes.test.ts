import { expect, it } from 'vitest';
import { createLanes } from './lanes';

it('a busy lane takes exits, then entries, then looks, and holds up no other lane', async () => {
  const lanes = createLanes();
  const busy = Promise.withResolvers<void>();
  const ran: string[] = [];
  void lanes.run('one', 'look', () => busy.promise);
  for (const urgency of ['look', 'entry', 'exit'] as const)
    void lanes.run('one', urgency, async () => ran.push(urgency));
  await lanes.run('other', 'look', async () => ran.push('other'));
  busy.resolve();
  await lanes.idle();
  expect(ran).toEqual(['other', 'exit', 'entry', 'look']);
});
