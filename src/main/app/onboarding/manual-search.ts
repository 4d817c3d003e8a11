import { countStems, scorerFor } from '#shared/words';

interface Section {
  heading: string;
  level: number;
  /** Markdown, from its heading up to the next one. */
  text: string;
}

export interface Page {
  topic: string;
  title: string;
  sections: Section[];
}

const EXCERPT_LENGTH = 400;
const HEADING_WEIGHT = 2;
/** These pages are about working on the app, and most who search want to use it. */
const FOR_CONTRIBUTORS = ['architecture', 'benchmarks', 'packaging', 'testing'];
const CONTRIBUTORS_WEIGHT = 0.5;

export function pageOf(topic: string, markdown: string): Page {
  const sections: Section[] = [];
  let inCode = false;
  for (const line of markdown.split(/(?<=\n)/)) {
    if (line.startsWith('```')) inCode = !inCode;
    const [, marks, heading = topic] = (inCode ? null : /^(#+) (.+)/.exec(line)) ?? [];
    const current = sections.at(-1);
    if (current && !marks) current.text += line;
    else sections.push({ heading: heading.replaceAll('`', ''), level: marks?.length ?? 1, text: line });
  }
  return { topic, title: sections[0]?.heading ?? topic, sections };
}

/** Searches for the sections that hold a query's words, best first. Rare words and words in a heading count for more. */
export function searcherOf(pages: Page[]) {
  const sections = pages.flatMap(({ topic, sections }) =>
    sections.map((section) => ({ topic, ...section, words: countStems(section.text) })),
  );
  return (query: string, most: number) => {
    const scoreOf = scorerFor(
      query,
      sections.map(({ words }) => words),
    );
    const found = sections
      .map((section) => ({
        ...section,
        score:
          (scoreOf(section.words) + HEADING_WEIGHT * scoreOf(countStems(section.heading))) *
          (FOR_CONTRIBUTORS.includes(section.topic) ? CONTRIBUTORS_WEIGHT : 1),
      }))
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score);
    const best = found
      .slice(0, most)
      .map(({ topic, heading, text }) => ({ topic, section: heading, excerpt: excerptOf(text, scoreOf) }));
    return { best, count: found.length };
  };
}

function excerptOf(text: string, scoreOf: ReturnType<typeof scorerFor>): string {
  const lines = text.split('\n').slice(1);
  const scores = lines.map((line) => scoreOf(countStems(line)));
  const fromBest = lines.slice(scores.indexOf(Math.max(...scores)));
  return fromBest.join('\n').trim().slice(0, EXCERPT_LENGTH);
}
