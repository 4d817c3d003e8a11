import { expect, onTestFinished } from 'vitest';
import { listenOnPipe } from '../../src/main/app/api/pipe-server';
import { startChatServer } from './chat-server';
import { environmentFor, ROOT } from './processes';
import { startRig } from './rig';

export const PATIENT = { timeout: 30_000 };

/** The app in this process, with its built stdio server as the Copilot's child. */
export async function startCopilot() {
  const mcpServer = { command: process.execPath, args: [`${ROOT}out/main/mcp-server.js`], env: {} };
  const rig = await startRig({ mcpServer, mayFetch: (address) => address === '127.0.0.1' });
  mcpServer.env = environmentFor(rig.databasePath);
  const pipe = await listenOnPipe({
    ...rig.app(),
    databasePath: rig.databasePath,
    show: async () => ({ url: null, background: false }),
  });
  const model = await startChatServer();
  onTestFinished(() => void [model.close(), pipe.close()]);
  await rig.trader('save_provider', model.provider);

  let conversation_id = '';
  const read = () => rig.trader('get_conversation', { conversation_id });
  const say = async (text: string) => {
    ({ conversation_id } = await rig.trader('send_copilot_message', {
      conversation_id: conversation_id || undefined,
      text,
      screen: '/risk',
    }));
  };
  async function finished() {
    await expect.poll(async () => (await read()).busy, PATIENT).toBe(false);
    return (await read()).entries;
  }
  async function answer(allow: boolean) {
    await expect.poll(async () => (await read()).entries.at(-1)?.tool?.status, PATIENT).toBe('asking');
    const { id, tool } = (await read()).entries.at(-1) ?? {};
    await rig.trader('answer_copilot', { entry_id: id as string, allow });
    return tool?.name;
  }
  return { ...rig, model, say, read, finished, answer, id: () => ({ conversation_id }) };
}
