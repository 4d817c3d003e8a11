import { createWriteStream, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Request } from 'express';
import { AppError } from '#shared/errors';
import { MAX_HISTORY_BYTES } from '#shared/history-files';

const MOST_KEPT = 5;

const discard = (path: string) => rmSync(dirname(path), { recursive: true, force: true });

/** A browser cannot tell a file's path, so it sends a copy. The last few are kept until the app stops. */
export function createUploads() {
  const kept: string[] = [];
  return {
    async receive(request: Request): Promise<string> {
      // Node reads no more of a body than this header announces.
      if (!(Number(request.headers['content-length']) <= MAX_HISTORY_BYTES))
        throw new AppError('too_large', 'A file must state its length, and the limit is 1 GB. Split it by year.');
      const name = String(request.query.name ?? '')
        .replace(/[^\p{L}\d ._#+-]|^\.+/gu, '_')
        .slice(-60);
      const path = join(mkdtempSync(join(tmpdir(), 'countersign-upload-')), name || 'file');
      await pipeline(request, createWriteStream(path)).catch((error: unknown) => {
        discard(path);
        throw error;
      });
      kept.push(path);
      for (const old of kept.splice(0, kept.length - MOST_KEPT)) discard(old);
      return path;
    },
    close: (): void => kept.splice(0).forEach(discard),
  };
}
