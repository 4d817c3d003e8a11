import { distance } from 'fastest-levenshtein';

const MAX_SUGGESTIONS = 3;

/** A name without its letter case and punctuation, for comparing: `eur/usd` is `EURUSD`. */
export const bare = (name: string): string => name.toUpperCase().replace(/[^A-Z0-9]/g, '');

/** The names that a mistyped one may have meant, closest first. */
export function nearNames(wanted: string, names: readonly string[]): string[] {
  const target = bare(wanted.slice(0, 100));
  const overlaps = (name: string) =>
    Math.min(name.length, target.length) >= 3 && (name.includes(target) || target.includes(name));
  return names
    .map((name) => ({ name, edits: distance(target, bare(name)) }))
    .filter(({ name, edits }) => edits <= 2 || overlaps(bare(name)))
    .sort((a, b) => a.edits - b.edits)
    .slice(0, MAX_SUGGESTIONS)
    .map(({ name }) => name);
}

/** A sentence to append to an error, or nothing when no name is close. */
export function didYouMean(wanted: string, names: readonly string[]): string {
  const near = nearNames(wanted, names);
  return near.length === 0 ? '' : ` Did you mean ${near.join(' or ')}?`;
}
