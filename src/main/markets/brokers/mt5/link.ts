import { messageOf } from '#shared/errors';
import { SECOND_MS } from '#shared/units';
import type { Uses } from '../../../platform/events/foundation';
import { backoffMs } from '../../../platform/runtime/backoff';
import { repeat, systemClock, within } from '../../../platform/runtime/clock';
import { createListeners } from '../../../platform/runtime/listeners';
import { DISCONNECTED, switchedTo, TerminalError } from './failures';
import type { Call, InOneTurn, Status, TerminalInfo } from './protocol';
import { type Launch, type Sidecar, startSidecar } from './sidecar';

const BEAT_MS = SECOND_MS;
const RESTARTS = { firstMs: BEAT_MS, longestMs: 30 * SECOND_MS };
/** How long a call waits for a connection that is just being made. */
const CONNECT_WAIT_MS = 5 * SECOND_MS;
const CONNECTING = 'Connecting to the terminal.';

export interface LinkNeeds extends Uses<'clock' | 'log'> {
  /** The `server/login` that this broker is, whatever its terminal is logged in to. */
  login: string;
  /** How to start the sidecar, or why it must not be started. */
  launch(): Launch | string;
  /** Runs each time that the login is found connected after it was not. */
  onAttached?(terminal: TerminalInfo): void;
}

function problemWith({ terminal, account }: Status, login: string): string | null {
  if (!terminal.connected || !account) return DISCONNECTED;
  const present = `${account.server}/${account.login}`;
  return present === login ? null : switchedTo(present);
}

export type Link = ReturnType<typeof createLink>;

/** Keeps one login's sidecar running: it looks every second, and restarts it with back-off. */
export function createLink({ clock, log, login, launch, onAttached }: LinkNeeds) {
  const listeners = createListeners();
  const sidecars: { trading?: Sidecar; history?: Sidecar } = {};
  let offlineReason: string | null = CONNECTING;
  let failures = 0;
  let retryAt = 0;
  let closed = false;
  let dataFolder: string | null = null;

  const offline = (message: string) => new TerminalError({ kind: 'stopped', code: 0, message });

  /** Deadlines are on the system's clock, since it is a real process that they time. */
  function running(role: keyof typeof sidecars): Sidecar {
    const present = sidecars[role];
    if (present && !present.hasEnded()) return present;
    const how = closed ? 'The app is closing.' : launch();
    if (typeof how === 'string') throw offline(how);
    const started = startSidecar(how, login, systemClock);
    sidecars[role] = started;
    return started;
  }

  const stopSidecars = () => Promise.all(Object.values(sidecars).map((sidecar) => sidecar.stop()));

  async function look(): Promise<Status | null> {
    let sidecar: Sidecar | undefined;
    try {
      sidecar = running('trading');
      const status = await sidecar.call('status', {});
      const wasOffline = offlineReason !== null;
      offlineReason = problemWith(status, login);
      failures = 0;
      if (wasOffline && offlineReason === null && !closed) onAttached?.(status.terminal);
      dataFolder = status.terminal.data_path;
      return status;
    } catch (error) {
      // A sidecar that has been replaced says nothing about the new one.
      if (sidecar && sidecar !== sidecars.trading) return null;
      offlineReason = messageOf(error);
      retryAt = clock.now() + backoffMs(++failures, RESTARTS);
      void sidecars.history?.stop();
      return null;
    }
  }

  async function announce(): Promise<void> {
    if (closed) return;
    await listeners.notify().catch((err: unknown) => log.error({ err, login }, 'A terminal’s feed missed a beat'));
  }

  function connect() {
    const looked = look();
    void looked.then(announce);
    return within(systemClock, CONNECT_WAIT_MS, looked);
  }

  let connecting = connect();
  const stopBeating = repeat(clock, BEAT_MS, async () => {
    if (clock.now() >= retryAt) await look();
    await announce();
  });

  async function whenOnline(): Promise<void> {
    await connecting;
    if (offlineReason !== null) throw offline(offlineReason);
  }

  const notingOutages =
    (sidecar: Sidecar, call: Call): Call =>
    (method, params) =>
      call(method, params).catch((error: unknown) => {
        const isOutage = error instanceof TerminalError && error.outage && sidecar === sidecars.trading;
        if (isOutage) offlineReason = error.message;
        throw error;
      });

  const call: Call = async (method, params) => {
    await whenOnline();
    const sidecar = sidecars.trading as Sidecar;
    return notingOutages(sidecar, sidecar.call)(method, params);
  };

  const inOneTurn: InOneTurn = async (work) => {
    await whenOnline();
    const sidecar = sidecars.trading as Sidecar;
    return sidecar.inOneTurn((call) => work(notingOutages(sidecar, call)));
  };

  /** A download can block its process for a minute, so it gets one that no order passes through. */
  const download: Call = async (method, params) => {
    await whenOnline();
    return running('history').call(method, params);
  };

  return {
    call,
    inOneTurn,
    download,
    subscribe: listeners.add,
    offlineReason: () => offlineReason,
    /** Where the terminal keeps its programs and their files. Null while offline. */
    dataFolder: () => (offlineReason === null ? dataFolder : null),

    /** Looks now, whatever the back-off. Null when the terminal cannot be reached, or is slow to answer. */
    async status(): Promise<Status | null> {
      return (await connect()) ?? null;
    },

    /** For when `launch` has a new answer. */
    async restart(): Promise<void> {
      void stopSidecars();
      delete sidecars.trading;
      failures = 0;
      retryAt = 0;
      connecting = connect();
      await connecting;
    },

    async close(): Promise<void> {
      closed = true;
      stopBeating();
      await stopSidecars();
    },
  };
}
