import { basename } from 'node:path';
import { keepAsDamaged, type SetAside } from '../db/files';
import type { Uses } from '../events/foundation';
import type { Inbox } from './inbox';

export const createSetAside =
  ({ clock, inbox }: Uses<'clock'> & { inbox: Inbox }): SetAside =>
  (path, loss) => {
    const kept = keepAsDamaged(path, clock.now());
    inbox.post({
      category: 'system',
      severity: 'critical',
      title: `${basename(path)} was ${kept ? 'damaged' : 'missing'}`,
      body: kept ? `${loss} The damaged file is kept as ${kept}.` : loss,
    });
  };
