import { AppError } from '#shared/errors';
import { type HeadlessOptions, startHeadless } from '../headless/headless';
import type { Installation } from '../instance';
import { joinOrStart } from '../running-app';

export const printAddress = (url: string) => console.log(`Countersign is at ${url}`);

/** Returns the UI's address, and leaves the process running. */
export async function serve(installation: Installation, options: HeadlessOptions): Promise<string> {
  const outcome = await joinOrStart(installation.databasePath, () => startHeadless(installation, options));
  if ('started' in outcome) return outcome.started;

  // An app that a relay started may hold waiting cards, so it is joined, and kept alive by this connection.
  const { url, background } = await outcome.running.show(options.port);
  if (url && background) return url;
  outcome.running.close();
  throw new AppError(
    'conflict',
    `Countersign is already running on ${installation.databasePath}. Run countersign to show it.`,
  );
}
