import { isDeepStrictEqual } from 'node:util';
import { type ParseError, parse as parseJsonc, printParseErrorCode } from 'jsonc-parser';
import { parse as parseToml, stringify as stringifyToml } from 'smol-toml';
import { z } from 'zod';
import { withMember, withoutMember } from './json-edits';

const SERVER_NAME = 'countersign';

/** How one kind of configuration file holds our server. */
export interface ConfigFormat {
  /** Throws on a file that it cannot parse. */
  entryIn(text: string): unknown;
  /** Sets our entry, or with `undefined` removes it. Other servers, settings and comments stay. */
  withEntry(text: string, entry: object | undefined): string;
}

const table = z.record(z.string(), z.unknown());

function serversIn(document: unknown, key: string): Record<string, unknown> {
  const root = table.safeParse(document).data;
  if (!root) throw new Error('it does not hold an object');
  const servers = table.default({}).safeParse(root[key]).data;
  if (!servers) throw new Error(`"${key}" is not an object`);
  return servers;
}

/** The options say what this client allows beyond JSON. */
export function jsonFormat(key: string, { comments = false, trailingCommas = false } = {}): ConfigFormat {
  function entryIn(text: string): unknown {
    const errors: ParseError[] = [];
    const options = { allowEmptyContent: true, allowTrailingComma: trailingCommas, disallowComments: !comments };
    const document = parseJsonc(text, errors, options) ?? {};
    const [first] = errors;
    if (!first) return serversIn(document, key)[SERVER_NAME];
    throw new Error(`${printParseErrorCode(first.error)} on line ${text.slice(0, first.offset).split('\n').length}`);
  }
  return {
    entryIn,
    withEntry: (text, entry) =>
      entry ? withMember(text, [key, SERVER_NAME], entry) : withoutMember(text, [key, SERVER_NAME]),
  };
}

const TOML_KEY = 'mcp_servers';
const TABLE_START = /^(?=[ \t]*\[)/m;
const OUR_TABLE = new RegExp(`^\\s*\\[\\s*${TOML_KEY}\\s*\\.\\s*["']?${SERVER_NAME}["']?\\s*[.\\]]`);
/** Comments that end a table introduce the next one. */
function closingComments(tableText: string): string {
  const lines = tableText.split(/(?<=\n)/);
  const lastSetting = lines.findLastIndex((line) => !/^\s*(#|$)/.test(line));
  return lines
    .slice(lastSetting + 1)
    .join('')
    .trimStart();
}

function everythingElse(text: string) {
  const document = parseToml(text);
  const { [SERVER_NAME]: _ours, ...others } = serversIn(document, TOML_KEY);
  return { ...document, [TOML_KEY]: others };
}

/** Writing a parsed document back would drop its comments, so our tables are cut from the text and added at the end. */
export const tomlFormat: ConfigFormat = {
  entryIn: (text) => serversIn(parseToml(text), TOML_KEY)[SERVER_NAME],
  withEntry(text, entry) {
    const before = everythingElse(text);
    const kept = text
      .split(TABLE_START)
      .map((part) => (OUR_TABLE.test(part) ? closingComments(part) : part))
      .join('');
    const ours = entry ? stringifyToml({ [TOML_KEY]: { [SERVER_NAME]: entry } }) : '';
    const eol = text.includes('\r\n') ? '\r\n' : '\n';
    const edited = [kept.trim(), ours.trim().replaceAll('\n', eol)].filter(Boolean).join(eol + eol) + eol;
    if (tomlFormat.entryIn(kept) === undefined && isDeepStrictEqual(everythingElse(edited), before)) return edited;
    throw new Error(`its "${SERVER_NAME}" server is not written as a table of its own`);
  },
};
