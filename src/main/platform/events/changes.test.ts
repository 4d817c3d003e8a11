import { expect, it } from 'vitest';
import { SYSTEM } from '#shared/actor';
import { startRig } from '../../../../tests/support/rig';

it('announces changes in order after their commit, and never one that was rolled back', async () => {
  const rig = await startRig();
  const { changes } = rig.app();
  const heard: unknown[] = [];
  changes.on('test.first', () => changes.record(SYSTEM, 'test.reply', 'x'));
  changes.on('test.', ({ action, seq }) =>
    heard.push([action, rig.sql('select action from audit_record where seq = ?', seq).length]),
  );

  changes.commit(() => {
    changes.record(SYSTEM, 'test.first', 'x');
    expect(() =>
      changes.commit(() => {
        changes.record(SYSTEM, 'test.undone', 'x');
        throw new Error('no');
      }),
    ).toThrow('no');
    changes.record(SYSTEM, 'test.second', 'x');
    expect(heard).toEqual([]);
  });
  expect(heard).toEqual([
    ['test.first', 1],
    ['test.second', 1],
    ['test.reply', 1],
  ]);
});
