import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { tempFolder } from '../../../../../tests/support/files';
import { findPython } from './interpreters';

/** A PC on which each of these programs prints this, and no other starts. */
const pcWith = (printed: Record<string, string>) => async (program: string) =>
  printed[program] ?? Promise.reject(new Error('ENOENT'));

const UNFIT = {
  'C:\\Python315\\python.exe': '3.15 win-amd64 0\r\n',
  'C:\\Python314\\python3.14t.exe': '3.14 win-amd64 1\r\n',
  'C:\\Python313-arm64\\python.exe': '3.13 win-arm64 0\r\n',
  'C:\\Python313-32\\python.exe': '3.13 win32 0\r\n',
};
const listOf = (paths: string[]) =>
  paths.map((path, at) => ` -V:3.1${at} ${at ? ' ' : '*'}       ${path}\r\n`).join('');

it('passes over every Python that the package is not built for, and takes the newest of the rest', async () => {
  const all = { ...UNFIT, 'C:\\Program Files\\Python312\\python.exe': '3.12 win-amd64 0\r\n' };
  const pc = pcWith({ ...all, py: listOf(Object.keys(all)), python: '3.10 win-amd64 0\r\n' });
  expect(await findPython({}, pc)).toBe('C:\\Program Files\\Python312\\python.exe');
});

it('names what the PC has when none of it will do', async () => {
  const pc = pcWith({ ...UNFIT, py: listOf(Object.keys(UNFIT)), python: '3.8 win-amd64 0\r\n' });
  await expect(findPython({}, pc)).rejects.toThrow(
    /3\.9 to 3\.14 for x64.*only 3\.15 \(win-amd64\), 3\.14t .*win-arm64.*win32.*3\.8 .*winget/,
  );
});

it.each(['Programs/Python/Python312', 'Python/pythoncore-3.14-64'])('finds %s, which is on no PATH', async (place) => {
  const folder = tempFolder();
  onTestFinished(folder.remove);
  const path = folder.file(`${place}/python.exe`);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, '');
  expect(await findPython({ LOCALAPPDATA: folder.path }, pcWith({ [path]: '3.12 win-amd64 0\r\n' }))).toBe(path);
});
