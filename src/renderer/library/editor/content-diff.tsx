import { Stack, Text } from '@mantine/core';
import { type Change, diffArrays, diffLines } from 'diff';
import { useMemo } from 'react';
import { Hint, Muted } from '../../kit/components/layout';
import { isSame } from '../../kit/format/numbers';
import { describe, inWords } from '../../kit/format/wording';
import { useSkillOptions } from './skills-field';

/** Beyond this many lines, or this much work, words are too fine a grain to follow. */
const MAX_LINES_BY_WORD = 25;
const TIME_LIMIT = { timeout: 100 };

type Piece = Pick<Change, 'value' | 'added' | 'removed'>;

/** Cut at spaces only, so that a price or a percentage changes as a whole. */
function changedWords(before: string, after: string): Piece[] | undefined {
  if (after.split('\n').length > MAX_LINES_BY_WORD) return undefined;
  const wordsOf = (text: string) => text.match(/\S+\s*|\s+/g) ?? [];
  const comparator = (a: string, b: string) => a.trimEnd() === b.trimEnd();
  return diffArrays(wordsOf(before), wordsOf(after), { ...TIME_LIMIT, comparator })?.map((change) => ({
    ...change,
    value: change.value.join(''),
  }));
}

const changesBetween = (before: string, after: string): Piece[] =>
  changedWords(before, after) ??
  diffLines(before, after, TIME_LIMIT) ?? [
    { value: before, added: false, removed: true },
    { value: after, added: true, removed: false },
  ];

function FieldDiff({ field, before, after }: { field: string; before: string; after: string }) {
  const pieces = useMemo(
    () =>
      changesBetween(before, after).map(({ value, added, removed }, place) => {
        const Mark = added ? 'ins' : removed ? 'del' : 'span';
        return <Mark key={place}>{value}</Mark>;
      }),
    [before, after],
  );
  return (
    <div>
      <Hint>{field === 'skill_ids' ? 'Skills' : inWords(field)}</Hint>
      <Text size="sm" className="library-diff" ff={field === 'source' ? 'monospace' : undefined}>
        {pieces}
      </Text>
    </div>
  );
}

/** The fields that differ, with what was removed struck out and what was added underlined. */
export function ContentDiff({ before, after }: { before: object; after: object }) {
  const [was, is] = [before, after] as [Record<string, unknown>, Record<string, unknown>];
  const skills = useSkillOptions([was.skill_ids ?? [], is.skill_ids ?? []].flat() as string[]);
  function textOf(field: string, value: unknown): string {
    if (field === 'source' && value instanceof Object && 'title' in value) return String(value.title);
    if (field !== 'skill_ids' || !Array.isArray(value)) return describe(value, field);
    return describe(skills.flatMap((skill) => (value.includes(skill.value) ? skill.label : [])));
  }
  const changed = Object.keys({ ...is, ...was })
    .filter((field) => !isSame(was[field], is[field]))
    .map((field) => ({ field, before: textOf(field, was[field]), after: textOf(field, is[field]) }))
    .filter((texts) => texts.before !== texts.after);
  if (changed.length === 0) {
    return <Muted>No field changed.</Muted>;
  }
  return (
    <Stack gap="xs">
      {changed.map((texts) => (
        <FieldDiff key={texts.field} {...texts} />
      ))}
    </Stack>
  );
}
