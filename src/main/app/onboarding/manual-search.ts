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

/** Cut so that "limits" finds "limit", and "importing" finds "imported". */
const stemsOf = (query: string): string[] => [
  ...new Set(
    query
      .toLowerCase()
      .match(/[\p{L}\d_]{2,}/gu)
      ?.map((word) => word.replace(/(?<=.{4})(ing|ed|s)$/, '')),
  ),
];

const occurrences = (text: string, stem: string) => text.toLowerCase().split(stem).length - 1;

/** Sections that hold the query's words, best first. Rare words and words in a heading count for more. */
export function searchPages(pages: Page[], query: string) {
  const sections = pages.flatMap((page) => page.sections.map((section) => ({ topic: page.topic, ...section })));
  const terms = stemsOf(query).map((stem) => {
    const holding = sections.filter(({ text }) => occurrences(text, stem) > 0).length;
    return { stem, rarity: Math.log(1 + sections.length / (1 + holding)) };
  });
  const scoreOf = (text: string) =>
    terms.reduce((score, { stem, rarity }) => {
      const count = occurrences(text, stem);
      return score + (rarity * count) / (count + 1);
    }, 0);

  function excerptOf(text: string): string {
    const lines = text.split('\n').slice(1);
    const scores = lines.map(scoreOf);
    const fromBest = lines.slice(scores.indexOf(Math.max(...scores)));
    return fromBest.join('\n').trim().slice(0, EXCERPT_LENGTH);
  }

  return sections
    .map((section) => ({ ...section, score: scoreOf(section.text) + HEADING_WEIGHT * scoreOf(section.heading) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ topic, heading, text }) => ({ topic, section: heading, excerpt: excerptOf(text) }));
}
