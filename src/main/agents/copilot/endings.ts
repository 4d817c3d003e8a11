import type { Step } from './model-step';

const ENDINGS: Record<Exclude<Step['ending'], 'whole'>, string> = {
  cut: 'The answer was cut off at the model’s length limit, so its last words or figures are incomplete. Say “go on” for the rest.',
  broken: 'The provider broke off the answer, so its last words or figures may be incomplete.',
  refused: 'The model refused to answer, or its provider stopped it.',
  unmarked: 'The server did not say that the answer was finished, so it may be incomplete.',
};

/** What the trader must be told about an answer that is empty, or that is not whole. */
export function warnOfEnding({ notice }: { notice(text: string): void }, ending: Step['ending'], words: string): void {
  if (ending !== 'whole') notice(ENDINGS[ending]);
  else if (!words.trim()) notice('The model gave an empty answer. Ask again, or choose another model.');
}
