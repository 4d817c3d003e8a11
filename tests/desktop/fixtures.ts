import { _electron, test as base, type ElectronApplication } from '@playwright/test';
import type { Bridge } from '#shared/bridge';
import { unwrap } from '#shared/errors';
import { tempFolder } from '../support/files';
import { type Call, ROOT } from '../support/processes';

interface Fixtures {
  folder: ReturnType<typeof tempFolder>;
  electron: ElectronApplication;
  /** Calls an operation as the window does, through the preload. */
  call: Call;
}

/**
 * Each test has its own desktop app and database, with `page` as its window. `electron.evaluate` can interrupt the
 * app in the middle of a query, so what it sets off waits for the event loop, as a person's click does.
 */
export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  async folder({}, use) {
    const folder = tempFolder();
    await use(folder);
    folder.remove();
  },
  async electron({ folder }, use) {
    const electron = await _electron.launch({
      executablePath: process.env.COUNTERSIGN_ELECTRON,
      args: [
        ROOT,
        '--disable-gpu',
        '--disable-background-networking',
        ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
      ],
      env: {
        ...(process.env as Record<string, string>),
        COUNTERSIGN_DB_PATH: folder.file('app.db'),
        COUNTERSIGN_OFFLINE: '1',
        COUNTERSIGN_KEYRING: 'off',
      },
    });
    await use(electron);
    await Promise.all([
      electron.waitForEvent('close'),
      electron.evaluate(({ app }) => void setImmediate(() => app.quit())),
    ]);
  },
  page: async ({ electron }, use) => use(await electron.firstWindow()),
  async call({ page }, use) {
    await page.getByText('Connected', { exact: true }).waitFor();
    const inWindow = ([name, input]: readonly [string, unknown]) =>
      (window as unknown as { countersign: Bridge }).countersign.call(name, input);
    await use((async (name, input) => unwrap(await page.evaluate(inWindow, [name, input] as const))) as Call);
  },
});

/** Chooses a command from the app's menu, presses the button `answer` of its question, and gives that question. */
export const chooseAndAnswer = (electron: ElectronApplication, label: string, answer: string) =>
  electron.evaluate(
    ({ Menu, dialog }, chosen) =>
      new Promise<string>((resolve) => {
        dialog.showMessageBox = (async ({ message, buttons }: { message: string; buttons: string[] }) => {
          resolve(message);
          return { response: buttons.indexOf(chosen.answer) };
        }) as never;
        const commands = Menu.getApplicationMenu()?.items[0]?.submenu?.items;
        setImmediate(() => commands?.find((item) => item.label === chosen.label)?.click());
      }),
    { label, answer },
  );
