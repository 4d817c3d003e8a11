import { randomInt } from 'node:crypto';

/** Makes ids such as `req_7k2m9x4qhd`. */
export type NewId = (prefix: string) => string;

const ALPHABET = '0123456789abcdefghjkmnpqrstvwxyz';
const LENGTH = 10;

export const idsFrom =
  (below: (bound: number) => number): NewId =>
  (prefix) =>
    `${prefix}_${Array.from({ length: LENGTH }, () => ALPHABET[below(ALPHABET.length)]).join('')}`;

export const randomIds = idsFrom((bound) => randomInt(bound));
