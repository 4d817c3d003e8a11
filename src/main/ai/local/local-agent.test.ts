import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { ROOT } from '../../../../tests/support/processes';
import { askLocalAgent } from './ask-local';

const AGENT = `"${process.execPath}" "${ROOT}tests/support/local-agent.js"`;
const question = { system: 'Be brief.', prompt: 'Report.', schema: z.record(z.string(), z.unknown()) };
const forever = new AbortController().signal;

describe('a local agent in a cycle', () => {
  it('starts in an empty folder with no tools, and is refused files and a shell', async () => {
    expect(await askLocalAgent(AGENT, question, forever)).toMatchObject({
      value: {
        files: 0,
        ownVariables: 0,
        shell: 'reject_once',
        read: 'refused',
        terminal: 'refused',
        ourTool: 'reject_once',
        quote: null,
      },
    });
  });

  it('fails with the cause when it is missing, stopped, or answers in another form', async () => {
    expect(await askLocalAgent('no-such-agent-program', question, forever)).toMatchObject({
      failure: 'unreachable',
      message: expect.stringMatching(/ENOENT/),
    });
    expect(await askLocalAgent(AGENT, { ...question, prompt: 'Never answer' }, AbortSignal.timeout(800))).toMatchObject(
      { failure: 'unreachable' },
    );
    expect(
      await askLocalAgent(AGENT, { ...question, schema: z.object({ decision: z.string() }) }, forever),
    ).toMatchObject({ failure: 'malformed' });
  });
});
