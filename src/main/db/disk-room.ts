import { existsSync, rmSync, statfsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';

const MB = 1024 ** 2;
export const LOW_BYTES = 200 * MB;
const RESERVE_BYTES = 16 * MB;

export type DiskRoom = ReturnType<typeof createDiskRoom>;

/** Entries stop while there is still room to record exits. A reserve file is given up if something else takes that too. */
export function createDiskRoom({
  databasePath,
  freeBytes,
}: {
  databasePath: string;
  freeBytes?: (() => number) | undefined;
}) {
  const reserve = `${databasePath}.reserve`;

  function free(): number {
    if (freeBytes) return freeBytes();
    const { bavail, bsize } = statfsSync(dirname(databasePath));
    return bavail * bsize;
  }

  return {
    free,
    /** Call it before saving an order. */
    isLow(): boolean {
      const bytes = free();
      if (bytes < RESERVE_BYTES) rmSync(reserve, { force: true });
      return bytes < LOW_BYTES;
    },
    async keepReserve(): Promise<void> {
      if (!existsSync(reserve) && free() > LOW_BYTES + RESERVE_BYTES)
        await writeFile(reserve, Buffer.alloc(RESERVE_BYTES, 1));
    },
  };
}
