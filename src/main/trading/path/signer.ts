import { createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

export interface Signer {
  sign(value: unknown): string;
  verify(value: unknown, signature: string): boolean;
}

/** Signs with a key that is kept in a file of its own, so that editing the database cannot forge an authority. */
export function openSigner(keyPath: string): Signer {
  if (!existsSync(keyPath)) writeFileSync(keyPath, randomBytes(32), { mode: 0o600, flush: true });
  const key = readFileSync(keyPath);
  if (key.length !== 32) throw new Error(`${keyPath} is damaged. Delete it, and the app will make a new key.`);
  const sign = (value: unknown) => createHmac('sha256', key).update(JSON.stringify(value)).digest('hex');
  return {
    sign,
    verify(value, signature) {
      const [expected, given] = [Buffer.from(sign(value)), Buffer.from(signature)];
      return expected.length === given.length && timingSafeEqual(expected, given);
    },
  };
}
