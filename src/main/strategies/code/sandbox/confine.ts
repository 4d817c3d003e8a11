import 'ses';
import { SourceMap } from 'node:module';
import { type Definition, STRATEGY_MODULE } from '#engine/strategy/definition';
import { EXPOSED_CLASSES } from '#engine/strategy/runtime';
import type { Program } from '../compiler/program';

const SCRIPT_NAME = 'strategy.js';
const MAX_MESSAGE_LENGTH = 500;

/** Freezes the language itself and all that strategies share with the host. Call it once, before any strategy. */
export function lockDown(): void {
  // Stacks stay readable, for line numbers. The smallest override taming keeps V8's fast paths for arrays.
  lockdown({ errorTaming: 'unsafe', overrideTaming: 'min', unhandledRejectionTrapping: 'none' });
  harden([STRATEGY_MODULE, EXPOSED_CLASSES]);
  // A promise that a strategy rejects and drops is no reason for the process to end.
  process.on('unhandledRejection', () => {});
}

export interface Confined {
  /** Runs the file from the top, so that no run sees another's variables. */
  define(): Definition;
  /** Words an error for the strategy's author, with the line of their source. */
  explain(error: unknown): string;
}

/** A compartment holds the language and nothing else: no process, files, network, timers, clock or randomness. */
export function confine({ code, sourceMap }: Program): Confined {
  const compartment = new Compartment();
  // Code that is made at run time would escape the compiler, and a promise would outlive its bar.
  for (const name of ['Compartment', 'eval', 'Function', 'Promise'])
    Reflect.deleteProperty(compartment.globalThis, name);
  harden(compartment.globalThis);
  const run = compartment.evaluate(`(function (exports, require) {${code}\n})\n//# sourceURL=${SCRIPT_NAME}`);

  return {
    define() {
      const exports: { default?: Definition } = {};
      run(exports, () => STRATEGY_MODULE);
      return exports.default as Definition;
    },
    explain(error) {
      const message = String(error instanceof Error ? error.message : error).slice(0, MAX_MESSAGE_LENGTH);
      const [, line, column] = /strategy\.js:(\d+):(\d+)/.exec(error instanceof Error ? `${error.stack}` : '') ?? [];
      const origin = line && new SourceMap(JSON.parse(sourceMap)).findOrigin(Number(line), Number(column));
      return origin && 'lineNumber' in origin ? `Line ${origin.lineNumber}: ${message}` : message;
    },
  };
}
