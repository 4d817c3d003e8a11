import { appendFileSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const FLAG = { read: 1, write: 2, text: 16, ansi: 32, shared: 128 | 256, rewrite: 512 };
const UTF8 = '65001';

interface Open {
  path: string;
  flags: number;
  unread: string;
}

/** The files that some program holds without sharing them. */
const held = new Set<string>();

/** MQL5's file functions, on the real `MQL5\Files` of a data folder. */
export function fileFunctions(dataFolder: string) {
  const handles = new Map<string, Open>();
  let lastHandle = 0;

  function pathOf(name: string): string {
    if (/\.\.|[/:*?"<>|]/.test(name)) throw new Error(`No file can be named ${name}`);
    return join(dataFolder, 'MQL5', 'Files', ...name.split('\\'));
  }

  function opened(handle: string): Open {
    const file = handles.get(handle);
    if (!file) throw new Error(`No file is open as ${handle}`);
    return file;
  }

  function close(handle: string): void {
    held.delete(opened(handle).path);
    handles.delete(handle);
  }

  const functions = {
    FileOpen(name: string, bits: string, codePage: string) {
      const [path, flags] = [pathOf(name), Number(bits)];
      if (flags & FLAG.text && !(flags & FLAG.ansi && codePage === UTF8)) throw new Error(`${name} would not be UTF-8`);
      if (held.has(path) || !(flags & FLAG.write || existsSync(path))) return -1;
      if (flags & FLAG.write) {
        mkdirSync(dirname(path), { recursive: true });
        (flags & FLAG.read ? appendFileSync : writeFileSync)(path, '');
      }
      if (!(flags & FLAG.shared)) held.add(path);
      handles.set(String(++lastHandle), { path, flags, unread: readFileSync(path, 'utf8') });
      return lastHandle;
    },
    FileClose: close,
    FileIsEnding: (handle: string) => opened(handle).unread === '',
    FileReadString(handle: string) {
      const [whole = '', line = ''] = /^(.*?)(?:\r\n|$)/s.exec(opened(handle).unread) ?? [];
      opened(handle).unread = opened(handle).unread.slice(whole.length);
      return line;
    },
    FileSeek(handle: string, offset: string, fromEnd: string) {
      if (offset !== '0' || fromEnd !== '1') throw new Error('Only the end of a file can be sought');
      opened(handle).unread = '';
      return true;
    },
    FileWriteString(handle: string, text: string) {
      const { path, flags, unread } = opened(handle);
      if (!(flags & FLAG.write) || unread !== '') throw new Error(`That would fail, or overwrite ${path}`);
      appendFileSync(path, text.replace(/\r?\n/g, '\r\n'));
      return text.length;
    },
    FileMove(from: string, to: string, flags: string) {
      if (held.has(pathOf(from)) || (existsSync(pathOf(to)) && !(Number(flags) & FLAG.rewrite))) return false;
      renameSync(pathOf(from), pathOf(to));
      return true;
    },
    FileDelete(name: string) {
      rmSync(pathOf(name), { force: true });
      return true;
    },
  };
  return { functions, openCount: () => handles.size, closeAll: () => [...handles.keys()].forEach(close) };
}
