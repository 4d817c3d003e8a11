import { applyEdits, createScanner, type Edit, findNodeAtLocation, modify, parseTree } from 'jsonc-parser';

const FORMATTING = { formattingOptions: { insertSpaces: true, tabSize: 2 } };

/** A new member goes first. At the end it would come between the last one and a comment on that one's line. */
export const withMember = (text: string, path: string[], value: object): string =>
  applyEdits(text, modify(text, path, value, { ...FORMATTING, getInsertionIndex: () => 0 }));

/** The comma that is the next token after `offset`, past any comments. */
function commaAfter(text: string, offset: number): Edit | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(offset);
  scanner.scan();
  const at = scanner.getTokenOffset();
  return text[at] === ',' ? { offset: at, length: 1, content: '' } : undefined;
}

/** Cuts a member and one comma. The library's own removal cuts all the way to a neighbour, comments included. */
export function withoutMember(text: string, path: string[]): string {
  const root = parseTree(text);
  const member = root && findNodeAtLocation(root, path)?.parent;
  if (!member) return text;
  const siblings = member.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(member) - 1];
  const end = member.offset + member.length;
  const comma = commaAfter(text, end) ?? (previous && commaAfter(text, previous.offset + previous.length));

  // Its line goes too, unless something else is on it, which would then join a comment on the line above.
  const endsItsLine = /^[ \t]*,?[ \t]*\r?\n/.test(text.slice(end));
  const start = endsItsLine ? text.slice(0, member.offset).replace(/\r?\n[ \t]*$/, '').length : member.offset;
  return applyEdits(text, [{ offset: start, length: end - start, content: '' }, ...(comma ? [comma] : [])]);
}
