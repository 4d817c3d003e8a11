import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { tempFolder } from '../../support/files';
import { serve, smallEntry } from '../../support/processes';

export const PATIENT = { timeout: 200_000, interval: 300 };

export type Trader = Awaited<ReturnType<typeof startTrader>>;

/** The built app in a scratch home, with a live session on the practice account. */
export async function startTrader() {
  const home = tempFolder();
  mkdirSync(home.file('tmp'));
  const app = await serve(home.file('countersign.db'), { TMPDIR: home.file('tmp') });
  onTestFinished(async () => {
    await app.stop();
    home.remove();
  });
  const entry = await smallEntry(app.call);

  return {
    home,
    entry,
    call: app.call,
    put(path: string, text: string): void {
      mkdirSync(dirname(home.file(path)), { recursive: true });
      writeFileSync(home.file(path), text);
    },

    /** Approves the one card that appears before `ended` settles. Until then nothing may be open. */
    async approveDuring(ended: Promise<unknown>): Promise<void> {
      let outcome: unknown;
      const settle = (value: unknown) => (outcome = value ?? 'It ended.');
      ended.then(settle, settle);
      const waiting = async () => (await app.call('list_trade_requests', { status: 'awaiting_approval' })).requests;
      await expect.poll(async () => outcome !== undefined || (await waiting()).length > 0, PATIENT).toBe(true);
      const [request] = await waiting();
      if (!request)
        throw new Error(`No card appeared: ${outcome instanceof Error ? outcome : JSON.stringify(outcome)}`);
      expect((await app.call('list_positions', {})).positions).toEqual([]);
      await app.call('decide_trade_request', { request_id: request.request_id, decision: 'approve' });
    },
  };
}
