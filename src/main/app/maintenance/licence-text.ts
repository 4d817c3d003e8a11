import { createPrivateKey, createPublicKey, sign, verify } from 'node:crypto';
import { z } from 'zod';

const termsSchema = z.object({ licensee: z.string().min(1), expires_at: z.iso.date().nullable() });
export type LicenceTerms = z.infer<typeof termsSchema>;

/** A licence is its terms as JSON, a dot, and their Ed25519 signature, both in base64url. */
export function issueLicence(terms: LicenceTerms, privateKeyPem: string): string {
  const body = Buffer.from(JSON.stringify(termsSchema.parse(terms)));
  return `${body.toString('base64url')}.${sign(null, body, createPrivateKey(privateKeyPem)).toString('base64url')}`;
}

/** Null unless the key's owner signed it. `publicKey` is the 32 raw bytes in base64url. */
export function readLicence(text: string, publicKey: string): LicenceTerms | null {
  const [body, signature] = text
    .replace(/\s/g, '')
    .split('.')
    .map((part) => Buffer.from(part, 'base64url'));
  const key = createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x: publicKey } });
  return body && signature && verify(null, body, key, signature)
    ? termsSchema.parse(JSON.parse(body.toString()))
    : null;
}
