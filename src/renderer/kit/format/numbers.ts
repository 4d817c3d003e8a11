/** What a number field holds: `''` while it is empty, and NaN while its text is refused. */
export type Typed = number | '';

export const numberOf = (typed: Typed): number | undefined => (typed === '' ? undefined : typed);

export interface NumberRules {
  /** 0 unless it is given. */
  min?: number;
  max?: number;
  /** The most decimal places. With fewer than three, `1,500` can only mean fifteen hundred. */
  decimals?: number;
  /** Shown beside the number, and may be typed after it. */
  unit?: string;
  required?: boolean;
  /** Refuses 0, with this sentence. */
  notZero?: string;
}

export interface NumberReading {
  value: Typed;
  problem?: string;
}

/** A double holds this many digits exactly. */
const MAX_DIGITS = 15;
const UNGROUPED = /^(?<whole>\d*)(?:[.,](?<fraction>\d*))?$/;
const GROUPED = /^(?<whole>[1-9]\d{0,2}(?<mark>[.,'’\s])\d{3}(?:\k<mark>\d{3})*)(?:(?!\k<mark>)[.,](?<fraction>\d*))?$/;

export const writeNumber = (value: number): string =>
  value.toLocaleString('en-US', { useGrouping: false, maximumSignificantDigits: MAX_DIGITS });

const refused = (problem: string): NumberReading => ({ value: Number.NaN, problem });

function digitsBy(pattern: RegExp, text: string) {
  const { whole, fraction = '' } = pattern.exec(text)?.groups ?? {};
  if (whole === undefined || whole + fraction === '') return undefined;
  return { whole: whole.replace(/\D/g, ''), fraction: fraction.replace(/0+$/, '') };
}

/** Reads a number as people write it, with either decimal mark. It never rounds, clamps or guesses. */
export function readNumber(written: string, rules: NumberRules = {}): NumberReading {
  const { min = 0, max = Number.POSITIVE_INFINITY, decimals = MAX_DIGITS, unit = '', required, notZero } = rules;
  const text = written.trim();
  if (text === '') return required ? refused('Give a number.') : { value: '' };

  const bare = text.toLowerCase().endsWith(unit.toLowerCase()) ? text.slice(0, text.length - unit.length) : text;
  const unsigned = bare.replace(/^[-−+]/, '').trim();
  const [ungrouped, grouped] = [digitsBy(UNGROUPED, unsigned), digitsBy(GROUPED, unsigned)];
  const sign = /^[-−]/.test(bare) ? '-' : '';
  const joined = ({ whole, fraction }: { whole: string; fraction: string }) => Number(`${sign}0${whole}.${fraction}`);

  // The app writes 1,500.25, so its own marks keep their meaning wherever the field allows that meaning.
  const hasComma = unsigned.includes(',');
  const twoWays = ungrouped && grouped;
  if (twoWays && hasComma === decimals >= 3) {
    return refused(`${unsigned} can be read two ways. Write ${joined(grouped)} or ${joined(ungrouped)}.`);
  }
  const digits = twoWays && hasComma ? grouped : (ungrouped ?? grouped);
  if (!digits) return refused('That is not a number. Write it like 1234.5.');
  if (digits.whole.length + digits.fraction.length > MAX_DIGITS) return refused(`At most ${MAX_DIGITS} digits.`);
  if (digits.fraction.length > decimals) {
    return refused(decimals === 0 ? 'Give a whole number.' : `At most ${decimals} decimal${decimals > 1 ? 's' : ''}.`);
  }
  const value = joined(digits);
  if (notZero && value <= 0) return refused(notZero);
  if (value < min) return refused(`At least ${writeNumber(min)}.`);
  return value > max ? refused(`At most ${writeNumber(max)}.`) : { value };
}

/** Whether a field's refused text lies anywhere in these values. */
export const holdsRefusedNumber = (values: unknown): boolean =>
  typeof values === 'object' && values !== null ? Object.values(values).some(holdsRefusedNumber) : Number.isNaN(values);

/** Whether an edit leaves a value as it was. JSON alone would take a refused number for null. */
export const isSame = (a: unknown, b: unknown): boolean =>
  JSON.stringify(a) === JSON.stringify(b) && holdsRefusedNumber(a) === holdsRefusedNumber(b);
