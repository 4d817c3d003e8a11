// Runs in a worker: parsing a large or hostile page must not hold up an order.
import { parentPort, workerData } from 'node:worker_threads';
import { Readability } from '@mozilla/readability';
import { parseHTML } from 'linkedom';

const { document } = parseHTML(/<html/i.test(workerData) ? workerData : `<html><body>${workerData}</body></html>`);
for (const block of document.querySelectorAll('p, div, li, tr, br, h1, h2, h3, h4')) block.after('\n');
for (const cell of document.querySelectorAll('td, th')) cell.after(' ');
const title = document.querySelector('title')?.textContent?.trim() ?? '';
const article = new Readability(document).parse();

parentPort?.postMessage({
  title,
  text: (article?.textContent ?? '')
    .replace(/[^\S\n]+/g, ' ')
    .replace(/ ?\n\s*/g, '\n')
    .trim(),
});
