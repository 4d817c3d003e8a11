import { randomInt } from 'node:crypto';

/** Makes ids such as `req_7k2m9x4qhd`. */
export type NewId = (prefix: string) => string;

const ALPHABET = '0123456789abcdefghjkmnpqrstvwxyz';
const LENGTH = 10;

export const randomIds: NewId = (prefix) =>
  `${prefix}_${Array.from({ length: LENGTH }, () => ALPHABET[randomInt(ALPHABET.length)]).join('')}`;
