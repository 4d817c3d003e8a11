import { existsSync, globSync, readFileSync } from 'node:fs';
import { fileURLToPath, pathToFileURL } from 'node:url';
import Markdown from 'react-markdown';
import { expect, it } from 'vitest';
import { ROOT } from './support/processes';

interface Node {
  type: string;
  url?: string;
  value?: string;
  children?: Node[];
}

const descendants = (node: Node): Node[] => [node, ...(node.children ?? []).flatMap(descendants)];

/** The page is parsed, so that a link or a `#` inside a code block is not taken for one. */
function nodesOf(path: string): Node[] {
  const nodes: Node[] = [];
  const collect = () => (tree: Node) => {
    nodes.push(...descendants(tree));
    tree.children = [];
  };
  Markdown({ children: readFileSync(path, 'utf8'), remarkPlugins: [collect] });
  return nodes;
}

const targetsOf = ({ type, url, value = '' }: Node): string[] =>
  type === 'html' ? (value.match(/(?<=\b(?:href|src|srcset)=")[^"]+/g) ?? []) : [url ?? []].flat();

const slugOf = (heading: Node): string =>
  descendants(heading)
    .map(({ value = '' }) => value)
    .join('')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_ -]/gu, '')
    .replaceAll(' ', '-');

/** GitHub numbers the anchors of a heading that is repeated. */
function anchorsOf(nodes: Node[]): string[] {
  const slugs = nodes.filter(({ type }) => type === 'heading').map(slugOf);
  return slugs.map((slug, index) => {
    const earlier = slugs.slice(0, index).filter((other) => other === slug).length;
    return earlier === 0 ? `#${slug}` : `#${slug}-${earlier}`;
  });
}

it('leads every relative link, anchor and image of the manual to something that exists', () => {
  const pages = new Map(
    globSync(['*.md', 'docs/**/*.md'], { cwd: ROOT }).map((name) => [ROOT + name, nodesOf(ROOT + name)]),
  );
  const links = [...pages].flatMap(([page, nodes]) =>
    nodes
      .flatMap(targetsOf)
      .map((written) => ({ page, written, url: new URL(written, pathToFileURL(page)) }))
      .filter(({ url }) => url.protocol === 'file:'),
  );
  function resolves(url: URL): boolean {
    const path = fileURLToPath(url);
    const nodes = pages.get(path);
    return nodes && url.hash ? anchorsOf(nodes).includes(decodeURIComponent(url.hash)) : existsSync(path);
  }

  expect(links.some(({ url }) => url.hash)).toBe(true);
  expect(
    links.filter(({ url }) => !resolves(url)).map(({ page, written }) => `${page.slice(ROOT.length)}: ${written}`),
  ).toEqual([]);
});
