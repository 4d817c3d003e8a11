import { readFileSync } from 'node:fs';
import { LRUCache } from 'lru-cache';
import PQueue from 'p-queue';
import type { ApiEntry, Diagnostic, Manifest } from '#shared/catalogue/strategies';
import { MINUTE_MS } from '#shared/units';
import type { Uses } from '../../../platform/events/foundation';
import type { Cancel } from '../../../platform/runtime/clock';
import { type Child, type Children, StrategyError } from '../sandbox/children';
import type { Methods } from '../sandbox/protocol';
import type { SandboxApi } from '../sandbox/sandbox.child';
import type { CompilerApi } from './compiler.child';
import { DECLARATIONS_FILE, type Program, strategyResource } from './program';

const KEPT_WARM_MS = 2 * MINUTE_MS;

export interface Build {
  program: Program;
  manifest: Manifest;
}

/** `build` is null exactly when there are diagnostics. */
export interface Compiled {
  diagnostics: Diagnostic[];
  build: Build | null;
}

function diagnosticOf({ message }: Error): Diagnostic {
  const [, line = 1, rest = message] = /^Line (\d+): (.*)/s.exec(message) ?? [];
  return { line: Number(line), column: 1, length: 0, message: rest };
}

export type Compiler = ReturnType<typeof createCompiler>;

export function createCompiler({ clock, installDir, children }: Uses<'clock' | 'installDir'> & { children: Children }) {
  const declarations = () => readFileSync(strategyResource(installDir, DECLARATIONS_FILE), 'utf8');
  const turns = new PQueue({ concurrency: 1 });
  const results = new LRUCache<string, Compiled>({ max: 50 });
  let entries: ApiEntry[] | undefined;

  /** A child that stays for a while after its last use, so that an editor's checks are quick. */
  function keptWarm<Api extends Methods>(name: 'compiler' | 'sandbox') {
    let child: Child<Api> | undefined;
    let cancelStop: Cancel | undefined;
    return {
      get(): Child<Api> {
        cancelStop?.();
        if (!child?.isAlive()) child = children.start<Api>(name);
        cancelStop = clock.after(KEPT_WARM_MS, () => void turns.add(() => child?.stop()));
        return child;
      },
      close: () => cancelStop?.(),
    };
  }
  const checker = keptWarm<CompilerApi>('compiler');
  const sandbox = keptWarm<SandboxApi>('sandbox');

  async function compileAfresh(source: string): Promise<Compiled> {
    try {
      const inspector = sandbox.get();
      const { diagnostics, program } = await checker.get().call('check', { source, declarations: declarations() });
      return { diagnostics, build: program && { program, manifest: await inspector.call('describe', program) } };
    } catch (error) {
      if (error instanceof StrategyError) return { diagnostics: [diagnosticOf(error)], build: null };
      throw error;
    }
  }

  return {
    declarations,

    /** Checks the types, then runs the top of the file in the sandbox to learn what it declares. */
    async compile(source: string): Promise<Compiled> {
      const compiled = results.get(source) ?? (await turns.add(() => compileAfresh(source)));
      results.set(source, compiled);
      return compiled;
    },

    async entries(): Promise<ApiEntry[]> {
      entries ??= await turns.add(() => checker.get().call('entries', declarations()));
      return entries;
    },

    close(): void {
      checker.close();
      sandbox.close();
    },
  };
}
