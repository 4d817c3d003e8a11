import { parentPort, workerData } from 'node:worker_threads';
import { AppError, messageOf } from '#shared/errors';
import { readFile } from './read-file';
import type { ReaderMessage } from './read-in-background';

const send = (message: ReaderMessage, transfer: ArrayBuffer[] = []) => parentPort?.postMessage(message, transfer);

let percent = 0;

function report(fraction: number): void {
  if (fraction * 100 < percent + 1) return;
  percent = fraction * 100;
  send({ fraction });
}

readFile(workerData, report).then(
  (result) =>
    send(
      { result },
      Object.values(result.bars).map(({ buffer }) => buffer as ArrayBuffer),
    ),
  (error: unknown) =>
    send({ error: { code: error instanceof AppError ? error.code : 'bad_file', message: messageOf(error) } }),
);
