import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CACHE } from '../cache';

/** Node 24 crashes at start under Wine 8. */
export const RUNTIMES = {
  packages: ['nodejs=22.22.2', 'python=3.12.14', 'ucrt=10.0.26100.0'],
  folder: join(CACHE, 'windows-node-22.22.2-python-3.12.14'),
};

const METATRADER = join(CACHE, 'metatrader5-5.0.6231-numpy-2.6.0');
export const WHEELS = {
  packages: ['MetaTrader5==5.0.6231', 'numpy==2.6.0'],
  folder: METATRADER,
  files: join(METATRADER, 'wheels'),
  unpacked: join(METATRADER, 'unpacked'),
};

const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'));
const shipped = Object.values<{ dev?: boolean; integrity?: string }>(packages).filter(({ dev }) => !dev);
/** The app's own dependencies as Windows gets them, at the versions of the lock file. */
export const DEPENDENCIES = join(
  CACHE,
  `windows-dependencies-${hash('sha256', shipped.map(({ integrity }) => integrity).join()).slice(0, 12)}`,
);
