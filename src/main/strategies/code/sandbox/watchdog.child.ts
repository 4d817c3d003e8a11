// A thread beside untrusted code. It still runs while that code loops, and ends the whole process.
import { writeSync } from 'node:fs';
import { workerData } from 'node:worker_threads';
import { LAST_WORDS, VITALS } from './protocol';

const CHECK_MS = 50;
const vitals = new Int32Array(workerData as SharedArrayBuffer);

/** Processor time, so that a busy or sleeping PC is not taken for an endless loop. */
function usedMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

function end(why: string): void {
  try {
    writeSync(2, `\n${LAST_WORDS}${why}\n`);
  } finally {
    process.kill(process.pid, 'SIGKILL');
  }
}

let lastBeat = -1;
let usedAtBeat = usedMs();

setInterval(() => {
  const beat = Atomics.load(vitals, VITALS.beat);
  if (beat !== lastBeat) [lastBeat, usedAtBeat] = [beat, usedMs()];
  const stallMs = Atomics.load(vitals, VITALS.stallMs);
  const memoryMb = Atomics.load(vitals, VITALS.memoryMb);
  if (process.memoryUsage.rss() > memoryMb * 2 ** 20) {
    end(`It used more than ${memoryMb} MB of memory and was stopped. Look for an array that only grows.`);
  } else if (usedMs() - usedAtBeat > stallMs) {
    end(
      `It ran for ${Math.round(stallMs / 1000)} s without getting further and was stopped. Look for an endless loop.`,
    );
  }
}, CHECK_MS);
