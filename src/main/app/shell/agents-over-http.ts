import { join } from 'node:path';
import { createMcpServer } from '../../../mcp-server/server';
import type { App } from '../wiring/app';

/** Lets the trader switch on HTTP access. Its code is loaded only then. */
export const serveAgents = ({ clients, dispatch, changes }: App, installDir: string): Promise<void> =>
  clients.access.serveWith(async (port) => {
    const { listenForAgents } = await import('../api/remote/listener');
    const docsDir = join(installDir, 'docs');
    return listenForAgents({ access: clients.access, clients, dispatch, changes, docsDir, createMcpServer }, port);
  });
