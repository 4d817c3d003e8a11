import { createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { replaceFile } from '../../../platform/db/files';

export const KEY_BYTES = 32;

export interface Signer {
  sign(value: unknown): string;
  verify(value: unknown, signature: string): boolean;
}

/** Signs with a key that is kept in a file of its own, so that editing the database cannot forge an authority. */
export function openSigner(keyPath: string): Signer {
  if (!existsSync(keyPath)) replaceFile(keyPath, randomBytes(KEY_BYTES));
  const key = readFileSync(keyPath);
  if (key.length !== KEY_BYTES) throw new Error(`${keyPath} is damaged.`);
  const sign = (value: unknown) => createHmac('sha256', key).update(JSON.stringify(value)).digest('hex');
  return {
    sign,
    verify(value, signature) {
      const [expected, given] = [Buffer.from(sign(value)), Buffer.from(signature)];
      return expected.length === given.length && timingSafeEqual(expected, given);
    },
  };
}
