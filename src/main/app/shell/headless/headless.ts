import open from 'open';
import { SECOND_MS } from '#shared/units';
import { createHttp } from '../../api/http';
import { type Installation, rendererDirOf, startInstance } from '../instance';

const DEFAULT_PORT = 4870;
const IDLE_EXIT_MS = 30 * SECOND_MS;

export interface HeadlessOptions {
  /** The default port if omitted, or a free one when that is taken. */
  port?: number | undefined;
  /** Started by a relay, not by the trader: it exits when nobody needs it. */
  background: boolean;
}

export const hasDisplay = (): boolean =>
  process.platform !== 'linux' || Boolean(process.env.DISPLAY ?? process.env.WAYLAND_DISPLAY);

export async function openInBrowser(url: string): Promise<void> {
  // Without a browser there is still the printed address.
  if (hasDisplay()) await open(url).catch(() => null);
}

/** Serves the UI on loopback until the process is told to end. Returns its address, or null when the database is taken. */
export async function startHeadless(
  installation: Installation,
  { port, background }: HeadlessOptions,
): Promise<string | null> {
  let listening: (url: string) => void;
  const address = new Promise<string>((resolve) => {
    listening = resolve;
  });
  const instance = await startInstance(installation, {
    background,
    raiseUi: () => void (http.viewers() === 0 && address.then(openInBrowser)),
    async show(wanted) {
      const url = await address;
      const elsewhere = background && wanted && String(wanted) !== new URL(url).port;
      return { url: elsewhere ? await http.listen(wanted) : url, background };
    },
  });
  if (!instance) return null;

  const { app } = instance;
  const http = createHttp({ dispatch: app.dispatch, changes: app.changes, rendererDir: rendererDirOf(installation) });
  let stopping: Promise<void> | undefined;
  function stop(): Promise<void> {
    http.close();
    stopping ??= instance?.stop();
    return Promise.resolve(stopping);
  }
  const exit = () => stop().finally(() => process.exit());
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, exit);

  if (background) {
    let lastNeeded = Date.now();
    setInterval(() => {
      if (instance.connections() + http.viewers() > 0 || app.isNeeded()) lastNeeded = Date.now();
      else if (Date.now() - lastNeeded >= IDLE_EXIT_MS) void exit();
    }, SECOND_MS / 2);
  }

  const bound = port === undefined ? http.listen(DEFAULT_PORT).catch(() => http.listen(0)) : http.listen(port);
  return bound.then(
    (url) => {
      listening(url);
      return url;
    },
    (error: unknown) => stop().then(() => Promise.reject(error)),
  );
}
