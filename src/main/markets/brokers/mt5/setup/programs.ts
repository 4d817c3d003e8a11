import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, globSync, readFileSync, statSync } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import PQueue from 'p-queue';
import type { HandlersFor } from '#shared/catalogue';
import type { programOperations } from '#shared/catalogue/terminal-programs';
import { type Check, failed, passed } from '#shared/checks';
import { decodeText } from '#shared/decode';
import { AppError, messageOf } from '#shared/errors';
import { SECOND_MS } from '#shared/units';
import type { Uses } from '../../../../platform/events/foundation';
import type { AccountRecords, BrokerAccount } from '../../adapter';
import { withoutSecrets } from '../python';
import { requireTerminal } from './terminal';
import type { Terminals } from './terminals';

const COMPILE_LIMIT_MS = 45 * SECOND_MS;
const PROGRAMS = {
  guard: { name: 'CountersignGuard', headers: ['Mailbox', 'GuardTerms', 'GuardStatus', 'GuardJudge', 'GuardClose'] },
  reporter: { name: 'CountersignReporter', headers: ['Mailbox'] },
};

type Program = keyof typeof PROGRAMS;

interface Needs extends Uses<'changes' | 'installDir' | 'env'> {
  accounts: AccountRecords;
  terminals: Terminals;
}

const writtenAt = (path: string) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

export type TerminalPrograms = ReturnType<typeof createTerminalPrograms>;

/** Installs our own expert advisors, with the MetaEditor that came with the account's terminal. */
export function createTerminalPrograms({ changes, installDir, env, accounts, terminals }: Needs) {
  const turns = new PQueue({ concurrency: 1 });

  function filesOf(program: Program, dataFolder: string) {
    const { name, headers } = PROGRAMS[program];
    const folder = join(dataFolder, 'MQL5', 'Experts', 'Countersign');
    const sources = [`${name}.mq5`, ...headers.map((header) => `${header}.mqh`)].map((file) => {
      const [path, content] = [join(folder, file), readFileSync(join(installDir, 'resources/mt5/mql5', file))];
      return { path, content, isCurrent: existsSync(path) && content.equals(readFileSync(path)) };
    });
    const [main, compiled, log] = ['mq5', 'ex5', 'log'].map((type) => join(folder, `${name}.${type}`));
    return { folder, sources, main: main as string, compiled: compiled as string, log: log as string };
  }

  /** It throws unless the account is connected, and its terminal's files are on this computer. */
  function dataFolderOf(account: BrokerAccount): string {
    requireTerminal(account);
    const { dataFolder, offlineReason } = terminals.of(account);
    const folder = dataFolder();
    if (folder === null) throw new AppError('unavailable', offlineReason() ?? 'The terminal does not answer.');
    if (!existsSync(folder)) throw new AppError('unavailable', `The terminal’s folder ${folder} is out of reach.`);
    return folder;
  }

  /** Exit codes are not read: 1 can mean success, and 0 that nothing happened. */
  async function runEditor(terminalPath: string, source: string, log: string): Promise<void> {
    const home = dirname(terminalPath);
    const name = globSync('*', { cwd: home }).find((file) => file.toLowerCase() === 'metaeditor64.exe');
    if (!name) throw new Error(`There is no MetaEditor64.exe in ${home}.`);
    // MetaEditor wants the quotes around the path alone, and Node would put them around the whole argument.
    const child = spawn(join(home, name), [`/compile:"${source}"`, `/log:"${log}"`], {
      argv0: `"${join(home, name)}"`,
      windowsVerbatimArguments: true,
      env: withoutSecrets(env),
      stdio: 'ignore',
      timeout: COMPILE_LIMIT_MS,
    });
    await once(child, 'exit');
  }

  async function install(account: BrokerAccount, program: Program): Promise<string> {
    const { folder, sources, main, compiled, log } = filesOf(program, dataFolderOf(account));
    await mkdir(folder, { recursive: true });
    for (const { path, content } of sources.filter(({ isCurrent }) => !isCurrent)) await writeFile(path, content);
    await rm(log, { force: true });
    const before = writtenAt(compiled);
    const failure = await runEditor(requireTerminal(account).path, main, log).catch(messageOf);
    if (writtenAt(compiled) > before) return compiled;

    const logged = decodeText(await readFile(log).catch(() => Buffer.alloc(0)), { charset: 'utf-16le' });
    const complaint = /[^\\/\n]*\(\d+,\s*\d+\)\s*: (?!warning).*/.exec(logged)?.[0].trim();
    const cause = failure ?? (complaint ? `MetaEditor says: ${complaint}` : 'MetaEditor wrote no program.');
    throw new AppError(
      'unavailable',
      `It was copied, but not compiled. ${cause} Open ${main} in MetaEditor and press F7.`,
    );
  }

  const handlers: HandlersFor<typeof programOperations> = {
    async install_terminal_program({ account_id, program }, { actor }) {
      const account = accounts.getActive(accounts.get(account_id).id);
      const path = await turns.add(() => install(account, program));
      changes.record(actor, 'program.installed', account.id, { program, path });
      return { path };
    },
  };

  return {
    handlers,
    dataFolderOf,

    checkInstalled(program: Program, dataFolder: string | null): Check {
      const name = 'Installed';
      if (dataFolder === null) return failed(name, 'The terminal is not connected.', 'Start it, and log in.');
      const { sources, main, compiled } = filesOf(program, dataFolder);
      if (!existsSync(main)) return failed(name, 'It is not in the terminal.', 'Press Install.');
      if (sources.some(({ isCurrent }) => !isCurrent))
        return failed(name, 'The terminal has another version of it.', 'Press Install.');
      if (sources.some(({ path }) => writtenAt(path) > writtenAt(compiled)))
        return failed(name, 'It has not been compiled.', `Press Install, or open ${main} in MetaEditor and press F7.`);
      return passed(name, compiled);
    },

    howToAttach: (program: Program): string =>
      `In the terminal’s Navigator, refresh Expert Advisors, and drag Countersign > ${PROGRAMS[program].name} onto a chart of its own.`,
  };
}
