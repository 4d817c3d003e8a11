import { openInBrowser, startHeadless } from '../headless/headless';
import type { Installation } from '../instance';
import { findRunningApp, joinOrStart } from '../running-app';
import { startDesktop } from './desktop';
import { printAddress, serve } from './serve';

async function showAddress(url: string): Promise<void> {
  printAddress(url);
  await openInBrowser(url);
}

export async function openApp(installation: Installation): Promise<void> {
  const running = await findRunningApp(installation.databasePath);
  if (running) {
    const { url } = await running.show().finally(running.close);
    if (url) await showAddress(url);
    return;
  }
  const problem = await startDesktop(installation, false);
  if (problem === null) return;
  console.error(`The desktop window cannot open (${problem}), so the app is served to your browser.`);
  await showAddress(await serve(installation, { background: false }));
}

/** What a relay runs when a call arrives and no app answers. */
export async function openInBackground(installation: Installation): Promise<void> {
  if ((await startDesktop(installation, true)) === null) return;
  const outcome = await joinOrStart(installation.databasePath, () =>
    startHeadless(installation, { port: 0, background: true }),
  );
  if ('running' in outcome) outcome.running.close();
}
