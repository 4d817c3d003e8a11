import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import {
  ListResourcesRequestSchema,
  ListResourceTemplatesRequestSchema,
  McpError,
  ReadResourceRequestSchema,
} from '@modelcontextprotocol/sdk/types.js';
import type { Output } from '#shared/catalogue';
import type { McpBackend } from '#shared/mcp-backend';

const DOCS = 'countersign://docs/';
const PLAYBOOKS = 'countersign://playbooks/';
const RESOURCE_NOT_FOUND = -32_002;

const PLAYBOOK_TEMPLATE = {
  uriTemplate: `${PLAYBOOKS}{playbook_id}`,
  name: 'playbook',
  description: 'One of the trader’s playbooks. Ids come from list_playbooks.',
  mimeType: 'application/json',
};

export function serveResources(server: Server, { docsDir, call, isRunning }: McpBackend): void {
  const pages = () =>
    readdirSync(docsDir)
      .filter((name) => name.endsWith('.md'))
      .map((name) => ({
        uri: DOCS + basename(name, '.md'),
        name,
        description: 'A page of Countersign’s manual.',
        mimeType: 'text/markdown',
      }));

  /** Clients list resources as they start, which is no reason to start the app. */
  async function playbooks(cursor: string | undefined) {
    const outcome = (await isRunning()) ? await call('list_playbooks', { limit: 100, cursor }) : null;
    const page = outcome && 'result' in outcome ? (outcome.result as Output<'list_playbooks'>) : null;
    const resources = (page?.playbooks ?? []).map(({ id, name }) => ({
      uri: PLAYBOOKS + id,
      name,
      description: 'A playbook of the trader’s.',
      mimeType: PLAYBOOK_TEMPLATE.mimeType,
    }));
    return { resources, nextCursor: page?.next_cursor ?? undefined };
  }

  async function read(uri: string) {
    const page = pages().find((one) => one.uri === uri);
    if (page) return { uri, mimeType: page.mimeType, text: readFileSync(join(docsDir, page.name), 'utf8') };
    if (!uri.startsWith(PLAYBOOKS)) throw new McpError(RESOURCE_NOT_FOUND, 'There is no such resource.', { uri });
    const outcome = await call('get_playbook', { playbook_id: uri.slice(PLAYBOOKS.length) });
    if ('error' in outcome) throw new McpError(RESOURCE_NOT_FOUND, outcome.error.message, { uri });
    return { uri, mimeType: PLAYBOOK_TEMPLATE.mimeType, text: JSON.stringify(outcome.result) };
  }

  server.setRequestHandler(ListResourcesRequestSchema, async ({ params }) => {
    const listed = await playbooks(params?.cursor);
    return params?.cursor ? listed : { ...listed, resources: [...pages(), ...listed.resources] };
  });
  server.setRequestHandler(ListResourceTemplatesRequestSchema, () => ({ resourceTemplates: [PLAYBOOK_TEMPLATE] }));
  server.setRequestHandler(ReadResourceRequestSchema, async ({ params }) => ({ contents: [await read(params.uri)] }));
}
