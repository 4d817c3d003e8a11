import { getNodeValue, type Node, type ParseError, parseTree } from 'jsonc-parser';

const DEEPEST = 32;
const STRING = /"(?:[^"\\]|\\.)*"/gs;

const OPENS = String.raw`(?:<(?:think|thinking|thought|reasoning)>|\[THINK\])`;
const CLOSES = String.raw`(?:</(?:think|thinking|thought|reasoning)>|\[/THINK\])`;
const THINKING = new RegExp(`${OPENS}.*?(${CLOSES}|$)`, 'gs');
/** Some chat templates open the thinking themselves, so that only its end is seen. */
const OPENED_BY_TEMPLATE = new RegExp(`^.*${CLOSES}`, 's');

export const withoutThinking = (text: string): string => text.replace(THINKING, '').replace(OPENED_BY_TEMPLATE, '');

const endsInThought = (text: string) => [...text.matchAll(THINKING)].at(-1)?.[1] === '';

type Found<Value> = { value: Value } | { problem: string };

/** The outermost pairs of braces. Quotes count only inside them, since a sentence need not close its own. */
function bracedParts(text: string): Found<string[]> {
  const parts: string[] = [];
  let [start, depth, quoted] = [0, 0, false];
  for (let at = 0; at < text.length; at++) {
    const mark = text[at];
    if (quoted) {
      if (mark === '\\') at++;
      quoted = mark !== '"';
    } else if (depth === 0) {
      if (mark === '}') return { problem: 'It closes an object that it never opened.' };
      if (mark === '{') [start, depth] = [at, 1];
    } else if (mark === '"') quoted = true;
    else if (mark === '{' || mark === '[') depth++;
    else if ((mark === '}' || mark === ']') && --depth === 0) parts.push(text.slice(start, at + 1));
    if (depth > DEEPEST) return { problem: `It is nested more than ${DEEPEST} deep.` };
  }
  return depth === 0 ? { value: parts } : { problem: 'Its JSON object is not complete.' };
}

/** A parser would keep the last of two sides, or of two stops. */
function repeatedKey({ type, children = [] }: Node): string | undefined {
  const seen = new Set<string>();
  const keys: string[] = type === 'object' ? children.map((property) => property.children?.[0]?.value) : [];
  return keys.find((key) => seen.size === seen.add(key).size) ?? children.map(repeatedKey).find(Boolean);
}

/** The one complete JSON object that a model wrote outside its thinking, whatever stands around it. */
export function soleObjectIn(answer: string): Found<unknown> {
  const text = withoutThinking(answer);
  if (!text.trim()) return { problem: answer.trim() ? 'It held only thinking.' : 'It was empty.' };
  if (endsInThought(answer)) return { problem: 'It ended in the middle of its thinking.' };
  const parts = bracedParts(text);
  if ('problem' in parts) return parts;
  const [object, ...others] = parts.value.filter((part) => part.includes(':'));
  if (!object) return { problem: 'It holds no JSON object.' };
  if (others.length > 0) return { problem: `It holds ${others.length + 1} JSON objects, and must hold one.` };
  const [before = '', after = ''] = text.split(object);
  if (/\[\s*$/.test(before) && !/^\s*,?\s*\]/.test(after)) return { problem: 'Its list is not complete.' };

  const errors: ParseError[] = [];
  const escaped = object.replace(STRING, (string) => string.replace(/\r?\n/g, '\\n').replaceAll('\t', '\\t'));
  const tree = parseTree(escaped, errors, { allowTrailingComma: true });
  if (!tree || errors[0]) {
    const at = errors[0]?.offset ?? 0;
    return { problem: `Its JSON is not valid near: ${escaped.slice(Math.max(0, at - 30), at + 20)}` };
  }
  const repeated = repeatedKey(tree);
  return repeated ? { problem: `It gives ${repeated.slice(0, 40)} twice.` } : { value: getNodeValue(tree) };
}
