// These programs look for their makers' servers, and for the user's keys and settings.
import { networkInterfaces } from 'node:os';

const hasNetwork = Object.keys(networkInterfaces()).some((name) => name !== 'lo');
if (hasNetwork || !process.env.COUNTERSIGN_REAL_CACHE)
  throw new Error('Start these tests with `npm run test:real`, which leaves them no network and no home.');
