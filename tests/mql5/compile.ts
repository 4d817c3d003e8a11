import { execFile, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ROOT } from '../support/processes';

export const SOURCES = join(ROOT, 'resources/mt5/mql5');
const STUBS = join(ROOT, 'tests/mql5');
const CACHE = join(ROOT, 'node_modules/.cache/mql5');
/** MetaEditor warns of a hidden name and of a lossy conversion too. */
const STRICT = ['-std=gnu++17', '-Wall', '-Wshadow', '-Wconversion', '-Wno-sign-conversion', '-Werror'];

/** The stubs need a `long` of 64 bits, which Windows lacks. `.ci/run` installs the compiler. */
export const canRunMql5 = process.platform === 'linux' && spawnSync('g++', ['--version']).status === 0;

/** All that is changed: properties go, a header is included once, and `T name[]` becomes `Array<T> name`. */
function asCpp(folder: string, file: string, included = new Set<string>()): string {
  if (included.has(file)) return '';
  included.add(file);
  const lines = readFileSync(join(folder, file), 'utf8')
    .split('\n')
    .map((line, index) => {
      const header = /^#include "(.*)"/.exec(line)?.[1];
      if (header) return `${asCpp(folder, header, included)}\n#line ${index + 2} "${file}"`;
      return line.replace(/^#property .*/, '').replace(/(\w+) +(&?)(\w+)\[\]/g, 'Array<$1> $2$3');
    });
  return [`#line 1 "${file}"`, ...lines].join('\n');
}

/** Builds an MQL5 program's own source as C++, and gives the executable. */
export async function compileMql5(file: string, folder = SOURCES): Promise<string> {
  const source = `#include "terminal.hpp"\n${asCpp(folder, file)}`;
  const stubs = ['language.hpp', 'terminal.hpp', 'reporter.hpp'].map((stub) => readFileSync(join(STUBS, stub), 'utf8'));
  const program = join(
    CACHE,
    createHash('sha256')
      .update([source, ...stubs].join())
      .digest('hex')
      .slice(0, 16),
  );
  if (existsSync(program)) return program;
  mkdirSync(CACHE, { recursive: true });
  const unfinished = `${program}.${process.pid}`;
  // Without blocking, since the stand-in terminal answers from this process.
  const building = promisify(execFile)('g++', [...STRICT, '-I', STUBS, '-x', 'c++', '-', '-o', unfinished]);
  building.child.stdin?.end(source);
  await building;
  renameSync(unfinished, program);
  return program;
}
