import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { StandIn } from '../mt5/terminal';

/** As reported of the real one: only a path may be quoted, the log is UTF-16, and exit code 1 is success. */
const program = (error: string) => `#!${process.execPath}
const fs = require('node:fs');
const option = (name) => process.argv.map((arg) => new RegExp('^/' + name + ':"(.*)"$').exec(arg)?.[1]).find(Boolean);
const [source, error] = [option('compile'), ${JSON.stringify(error)}];
if (!source) process.exit(0);
for (const [, header] of fs.readFileSync(source, 'utf8').matchAll(/#include "(.*)"/g))
  fs.statSync(require('node:path').join(source, '..', header));
const lines = error ? [source + error, 'Result: 1 errors, 0 warnings'] : ['Result: 0 errors, 0 warnings'];
fs.writeFileSync(option('log'), Buffer.from('\\uFEFF' + lines.join('\\r\\n'), 'utf16le'));
if (!error) fs.writeFileSync(source.replace(/mq5$/, 'ex5'), 'EX5');
process.exit(error ? 0 : 1);
`;

/** Puts a stand-in MetaEditor beside the terminal. With `error`, it fails every build with that line. */
export const addEditor = ({ path }: StandIn, error = '') =>
  writeFileSync(join(dirname(path), 'MetaEditor64.exe'), program(error), { mode: 0o755 });
