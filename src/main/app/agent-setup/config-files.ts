import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';

/** A file that is not UTF-8 is an error, since writing it back would damage it. */
export const readConfig = (path: string): string =>
  existsSync(path) ? new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path)) : '';

function backUp(path: string): string {
  let number = 1;
  while (existsSync(`${path}.backup-${number}`)) number++;
  copyFileSync(path, `${path}.backup-${number}`);
  return `${path}.backup-${number}`;
}

/** Replaces a file in one step, through any link and with its permissions. Returns the backup's path. */
export function replaceConfig(path: string, text: string): string | null {
  const existed = existsSync(path);
  const target = existed ? realpathSync(path) : path;
  const backup = existed ? backUp(path) : null;
  mkdirSync(dirname(target), { recursive: true });
  writeFileSync(`${target}.new`, text, { mode: existed ? statSync(target).mode : 0o600 });
  renameSync(`${target}.new`, target);
  return backup;
}
