// Stands in for both MetaEditor64.exe and terminal64.exe, by the name that it is copied to.
const { spawn } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');

const args = process.argv.slice(2);
const utf16 = (lines) => Buffer.from(`\uFEFF${lines.join('\r\n')}\r\n`, 'utf16le');
const read = (file) => new TextDecoder('utf-16le').decode(fs.readFileSync(file));
const option = (name) =>
  args
    .find((arg) => arg.startsWith(`/${name}:`))
    ?.slice(name.length + 2)
    .replaceAll('\\', '/');

function compile() {
  const source = option('compile');
  const shown = (file) => `C:\\Program Files (x86)\\MT5\\${file.replaceAll('/', '\\')}`;
  const log = ['', `${shown(source)} : information: compiling '${path.basename(source)}'`];
  const headers = [...read(source).matchAll(/#include "(.*)"/g)].map(([, name]) => `${path.dirname(source)}/${name}`);
  for (const file of [...headers, source]) {
    for (const [index, line] of read(file).split('\n').entries()) {
      const at = (word) => `${shown(file)}(${index + 1},${line.indexOf(word) + 1})`;
      if (line.includes('undeclared'))
        log.push(`${at('undeclared')} : error 256: 'undeclared' - undeclared identifier`);
      if (line.includes('lossy')) log.push(`${at('lossy')} : warning 43: possible loss of data due to type conversion`);
    }
  }
  // A resource is looked for beside the source, and goes into the program.
  const resources = [...read(source).matchAll(/#resource "(.*)"/g)].map(
    ([, name]) => `${path.dirname(source)}/${name}`,
  );
  for (const file of resources.filter((name) => !fs.existsSync(name)))
    log.push(`${shown(source)}(1,1) : error 310: resource file '${file}' not found`);
  const count = (word) => log.filter((line) => line.includes(` : ${word} `)).length;
  const summary = `Result: ${count('error')} errors, ${count('warning')} warnings, 412 msec elapsed`;
  const words = { error: 'ошибка', warning: 'предупреждение', Result: 'Результат' };
  const spoken = (line) =>
    fs.existsSync('in-russian') ? line.replace(/error|warning|Result/g, (word) => words[word]) : line;
  fs.writeFileSync(option('log'), utf16([...log, summary].map(spoken)));
  if (count('error') > 0 || fs.existsSync('no-program')) return 0;
  fs.writeFileSync(
    source.replace(/mq5$/, 'ex5'),
    `EX5 ${read(source)}${resources.map((file) => fs.readFileSync(file))}`,
  );
  return 1;
}

/** It hands out the report that the test left in its folder. */
function test() {
  const setting = (name) => new RegExp(`^${name}=(.*)$`, 'm').exec(read(option('config')))[1];
  if (!fs.existsSync(`MQL5/Experts/${setting('Expert').replaceAll('\\', '/')}`)) return 0;
  if (fs.existsSync('next-report.htm')) fs.renameSync('next-report.htm', `${setting('Report')}.htm`);
  return 0;
}

// As reported of the real ones: a second copy, or an argument with a space, ends at once and says nothing.
const isEditor = /metaeditor/i.test(path.basename(__filename));
const running = isEditor ? 'editor-running' : 'terminal-running';
if (fs.existsSync(running) || !args.includes('/portable') || args.some((arg) => /[ "]/.test(arg))) process.exit(0);

function journal(source, text) {
  const file = 'logs/20250304.log';
  if (isEditor) return;
  fs.mkdirSync('logs', { recursive: true });
  fs.appendFileSync(
    file,
    `${fs.existsSync(file) ? '' : '\uFEFF'}KQ\t0\t12:00:00.000\t${source}\t${text}\r\n`,
    'utf16le',
  );
}

if (option('config')) journal('Startup', `successfully initialized from start config "${option('config')}"`);
journal('Terminal', 'MetaTrader 5 x64 build 6230 started for MetaQuotes Ltd.');

// The file says what becomes of the update: the terminal `returns` with its arguments, `forgets` the test, or `hangs`.
if (!isEditor && fs.existsSync('update')) {
  const outcome = fs.readFileSync('update', 'utf8');
  fs.rmSync('update');
  journal('LiveUpdate', `start "C:\\liveupdate\\terminal64.exe" /update /path:"C:\\MT5" ${args.join(' ')}`);
  journal('Terminal', 'exit with code 0');
  const again = [__filename, ...args, '/skipupdate:1A2B'];
  if (outcome === 'returns') spawn(process.execPath, again, { detached: true, stdio: 'ignore' }).unref();
  if (outcome === 'forgets') journal('Terminal', 'MetaTrader 5 x64 build 6231 started for MetaQuotes Ltd.');
  process.exit(0);
}

fs.writeFileSync(running, String(process.pid));
setTimeout(
  () => {
    process.exitCode = isEditor ? compile() : test();
    fs.rmSync(running);
    journal('Terminal', 'exit with code 0');
  },
  !isEditor && fs.existsSync('slow') ? 60_000 : option('skipupdate') ? 1000 : 30,
);
