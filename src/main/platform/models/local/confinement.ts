export const TOOL_SERVER_NAME = 'countersign';

/** What a program is told, so that its model has our tools and no others. */
export interface Confinement {
  args?: string[];
  env?: Record<string, string>;
  /** The `_meta` of `session/new`. */
  meta?: Record<string, unknown>;
  /** The program's name for the mode in which it asks us, and not a reviewer of its own. */
  mode?: string;
}

export interface Surroundings {
  /** The agent's working folder. */
  cwd: string;
  /** A private folder outside it. Both are deleted after the turn. */
  scratch: string;
  /** Ours, which a cycle has none of. */
  toolNames: string[];
  /** Runs the same program with more arguments, and gives what it printed. */
  outputOf(args: string[], env: Record<string, string>): Promise<string>;
}
