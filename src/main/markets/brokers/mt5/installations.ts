import { existsSync, globSync, readFileSync } from 'node:fs';
import { basename, dirname, join, win32 } from 'node:path';
import { decodeText } from '#shared/decode';

const PROGRAM = 'terminal64.exe';

const under = (folder: string | undefined, pattern: string): string[] =>
  folder ? globSync(pattern, { cwd: folder }).map((found) => join(folder, found)) : [];

/** Each terminal that has ever run has a data folder, whose origin.txt says where it is installed. */
const everStarted = (appData: string | undefined): string[] =>
  under(appData, 'MetaQuotes/Terminal/*/origin.txt')
    .map((file) => join(decodeText(readFileSync(file), { charset: 'utf-16le' }).trim(), PROGRAM))
    .filter(existsSync);

/** As a Windows Python in the same prefix would name them. */
const underWine = (prefix: string): string[] =>
  under(prefix, `drive_c/Program Files/*/${PROGRAM}`).map((path) =>
    win32.join('C:\\Program Files', basename(dirname(path)), PROGRAM),
  );

/** The paths of the installed MetaTrader 5 terminals. A portable one has to be typed in. */
export function findTerminals({ APPDATA, ProgramFiles, WINEPREFIX, HOME }: NodeJS.ProcessEnv): string[] {
  const prefixes = WINEPREFIX ? [WINEPREFIX] : HOME ? [join(HOME, '.wine'), join(HOME, '.mt5')] : [];
  const found = [...everStarted(APPDATA), ...under(ProgramFiles, `*/${PROGRAM}`), ...prefixes.flatMap(underWine)];
  return [...new Set(found)].sort();
}

export const terminalName = (path: string): string => win32.basename(win32.dirname(path));

/** Takes a path as people paste it: in quotes, or only as far as the folder. */
export function terminalPathFrom(typed: string): string {
  const path = typed.replace(/^"(.*)"$/, '$1');
  if (/\.exe$/i.test(path)) return path;
  return (path.includes('\\') ? win32.join : join)(path, PROGRAM);
}
