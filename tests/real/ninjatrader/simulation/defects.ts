import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import type { tempFolder } from '../../../support/files';
import { ADD_ON_FOLDER } from '../platform';
import { sourcesIn } from '../toolchain';
import type { Defect } from './run';

type Folder = ReturnType<typeof tempFolder>;

/** The add-on's source, with one piece of it replaced. */
const editing =
  (file: string, sound: string, broken: string) =>
  (folder: Folder): Defect => ({
    install: sourcesIn(ADD_ON_FOLDER).map((path) => {
      if (basename(path) !== file) return path;
      const source = readFileSync(path, 'utf8');
      if (!source.includes(sound)) throw new Error(`${file} no longer holds ${sound}`);
      return folder.write(file, source.replace(sound, broken));
    }),
  });

const enteringMore = (): Defect => ({
  broker: (broker) => ({
    ...broker,
    sender: {
      ...broker.sender,
      send: (order, terms) =>
        broker.sender.send(order.kind === 'open' ? { ...order, volume: order.volume + 1 } : order, terms),
    },
  }),
});

export const DEFECTS: [name: string, noticedAs: RegExp, plant: (folder: Folder) => Defect][] = [
  [
    'an add-on whose exits are one contract too large',
    /exits rest that could open a position|an exit opened the opposite side/,
    editing('Desk.cs', 'var open = keeper.Open(held);', 'var open = keeper.Open(held) + Math.Abs(held.Side);'),
  ],
  [
    'an add-on that leaves one contract without a stop',
    /contracts have no stop/,
    editing('Desk.cs', 'var open = keeper.Open(held);', 'var open = Math.Max(0, keeper.Open(held) - 1);'),
  ],
  [
    'an add-on that places no last target',
    /the approved take-profit does not rest/,
    editing('Book.cs', 'rung == Rest ? Levels.target :', 'rung == Rest ? (double?)null :'),
  ],
  ['an adapter that enters more than was approved', /not as approved/, enteringMore],
];
