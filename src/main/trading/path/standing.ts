import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import type { Signer } from './signer';

export type Standing = ReturnType<typeof openStanding>;

/**
 * The signatures of authorities that last. They are kept outside the database because a signature inside it
 * could be put back with its old row, and so revive something that the trader had revoked.
 */
export function openStanding(path: string, signer: Signer) {
  const signatures = new Map<string, string>(existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : []);
  return {
    /** Replaces whatever stood under the name. */
    sign(name: string, value: unknown): void {
      signatures.set(name, signer.sign([name, value]));
      writeFileSync(`${path}.new`, JSON.stringify([...signatures]), { mode: 0o600, flush: true });
      renameSync(`${path}.new`, path);
    },
    holds: (name: string, value: unknown): boolean => signer.verify([name, value], signatures.get(name) ?? ''),
  };
}
