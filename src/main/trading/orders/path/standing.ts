import { existsSync, readFileSync } from 'node:fs';
import { z } from 'zod';
import { replaceFile } from '../../../platform/db/files';
import type { Signer } from './signer';

/** Two entries are no authority's. One shows which key made the others, and one says why some are gone. */
const KEY_PROOF = '#key';
const WHY_VOID = '#void';

const entriesSchema = z.array(z.tuple([z.string(), z.string()]));

/** Null when the file is damaged. */
export function readSignatures(path: string): Map<string, string> | null {
  const text = existsSync(path) ? readFileSync(path, 'utf8') : '[]';
  try {
    return new Map(entriesSchema.parse(JSON.parse(text)));
  } catch {
    return null;
  }
}

export function isSignedByAnother(signatures: Map<string, string>, signer: Signer): boolean {
  const proof = signatures.get(KEY_PROOF);
  return proof !== undefined && !signer.verify(KEY_PROOF, proof);
}

export type Standing = ReturnType<typeof openStanding>;

/**
 * The signatures of authorities that last. They are kept outside the database because a signature inside it
 * could be put back with its old row, and so revive something that the trader had revoked.
 */
export function openStanding(path: string, signer: Signer, beforeWrite = (): void => {}) {
  let signatures = readSignatures(path) ?? new Map<string, string>();

  const signaturesOf = (name: string) => signatures.get(name)?.split(' ') ?? [];

  function save(entries: [string, string][]): void {
    const next = new Map([...entries, [KEY_PROOF, signer.sign(KEY_PROOF)]]);
    beforeWrite();
    replaceFile(path, JSON.stringify([...next]));
    signatures = next;
  }

  return {
    /** Replaces whatever stood under the name. */
    sign: (name: string, value: unknown): void => save([...signatures, [name, signer.sign([name, value])]]),
    /** The same, around the `write` of the value. Both stand meanwhile, so that a crash leaves whichever is stored. */
    replace(name: string, value: unknown, write: () => void): void {
      const signature = signer.sign([name, value]);
      save([...signatures, [name, [...signaturesOf(name), signature].join(' ')]]);
      write();
      save([...signatures, [name, signature]]);
    },
    holds: (name: string, value: unknown): boolean =>
      signaturesOf(name).some((signature) => signer.verify([name, value], signature)),

    /** `why` is a sentence for the trader. */
    voidAll(why: string, { except = [] as string[] } = {}): void {
      save([...[...signatures].filter(([name]) => except.includes(name)), [WHY_VOID, why]]);
    },
    /** Why the name has no signature, if the app knows. */
    whyVoid: (name: string): string | null => (signatures.has(name) ? null : (signatures.get(WHY_VOID) ?? null)),
  };
}
