// Loaded into the app with --import. For each line from the benchmark, it reports on the time since the last.
import { connect } from 'node:net';
import { monitorEventLoopDelay } from 'node:perf_hooks';

const socket = connect(Number(process.env.PROBE_PORT), '127.0.0.1').unref();
delete process.env.NODE_OPTIONS;
const delay = monitorEventLoopDelay({ resolution: 1 });
delay.enable();

socket.on('data', () => {
  const [p99Ms, longestMs] = [delay.percentile(99) / 1e6, delay.max / 1e6];
  globalThis.gc();
  const { heapUsed, external, rss } = process.memoryUsage();
  // Later, so that the collection above is not counted as a delay.
  setTimeout(() => {
    delay.reset();
    socket.write(JSON.stringify({ p99Ms, longestMs, heldMb: (heapUsed + external) / 2 ** 20, rssMb: rss / 2 ** 20 }));
  }, 20);
});
