import { _electron, expect, test } from '@playwright/test';
import { cardOn } from '../browser/fixtures';
import { tempFolder } from '../support/files';
import { ROOT, runCommand } from '../support/processes';

test('the desktop shell shows a card, fills on approval, and stays locked down and in the tray', async () => {
  const folder = tempFolder();
  const database = folder.file('app.db');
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
      COUNTERSIGN_DB_PATH: database,
      COUNTERSIGN_OFFLINE: '1',
      COUNTERSIGN_KEYRING: 'off',
    },
  });
  const windowsVisible = () =>
    electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows().map((window) => window.isVisible()));
  try {
    const page = await electron.firstWindow();
    await page.getByRole('button', { name: 'Send a test proposal' }).click();
    await expect(cardOn(page).getByRole('button', { name: 'Approve' })).toBeEnabled();
    await page.screenshot({ path: 'test-results/screens/desktop.png' });
    await cardOn(page).getByRole('button', { name: 'Approve' }).click();
    await expect(page.getByText(/^Filled at/)).toBeVisible();
    await expect(page.getByRole('row', { name: /EURUSD/ })).toBeVisible();

    const address = page.url();
    const reach = await page.evaluate(() => {
      document.head.append(Object.assign(document.createElement('script'), { textContent: 'window.injected = true' }));
      const opened = window.open('about:blank');
      location.href = 'elsewhere.html';
      return { opened, found: ['require', 'process', 'injected'].filter((name) => name in window) };
    });
    expect(reach).toEqual({ opened: null, found: [] });

    await electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]?.close());
    await expect.poll(windowsVisible).toEqual([false]);
    expect((await runCommand(database)).code).toBe(0);
    await expect.poll(windowsVisible).toEqual([true]);
    expect(page.url()).toBe(address);
  } finally {
    await electron.close();
    folder.remove();
  }
});
