import { randomUUID } from 'node:crypto';
import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { isInitializeRequest, isJSONRPCRequest } from '@modelcontextprotocol/sdk/types.js';
import type { Request, Response } from 'express';
import { LRUCache } from 'lru-cache';
import { toolsOf } from '#shared/catalogue/tools';
import type { McpBackend } from '#shared/mcp-backend';
import { PROFILES, type Profile } from '#shared/pipe';
import type { Clients } from '../../onboarding/clients';
import type { Dispatch } from '../dispatch';
import type { Access } from './access';
import { callerFor } from './gateway';
import type { AccessGrant } from './tables';

/** Clients seldom say goodbye, so a grant's oldest session gives way. */
const SESSIONS_PER_GRANT = 20;

export interface SessionNeeds {
  access: Access;
  dispatch: Dispatch;
  clients: Clients;
  docsDir: string;
  createMcpServer(backend: McpBackend): Server;
}

interface Session {
  profile: Profile;
  server: Server;
  transport: StreamableHTTPServerTransport;
}

const refuse = (response: Response, status: number, message: string) =>
  void response.status(status).json({ jsonrpc: '2.0', id: null, error: { code: -32_000, message } });

/** Sessions are kept, because without one a cancel never reaches its call, and nobody can be asked to confirm. */
export function createMcpSessions({ access, dispatch, clients, docsDir, createMcpServer }: SessionNeeds) {
  const byGrant = new Map<string, LRUCache<string, Session>>();

  function sessionsOf(grantId: string) {
    const sessions =
      byGrant.get(grantId) ??
      new LRUCache<string, Session>({ max: SESSIONS_PER_GRANT, disposeAfter: ({ server }) => void server.close() });
    byGrant.set(grantId, sessions);
    return sessions;
  }

  async function open(grant: AccessGrant, profile: Profile): Promise<Session> {
    const server = createMcpServer({
      docsDir,
      tools: () => toolsOf(profile, access.authoring()),
      call: access.gateway.callAs(grant, profile, dispatch),
      isRunning: async () => true,
    });
    const transport: StreamableHTTPServerTransport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => void sessionsOf(grant.id).set(id, { profile, server, transport }),
      onsessionclosed: (id) => void sessionsOf(grant.id).delete(id),
    });
    await server.connect(transport);
    return { profile, server, transport };
  }

  /** Streams cannot be resumed here, so a caller that hangs up will never hear its answer. */
  function cancelOnHangUp({ transport }: Session, { body }: Request, response: Response): void {
    response.on('close', () => {
      if (response.writableEnded) return;
      for (const { id: requestId } of [body].flat().filter(isJSONRPCRequest))
        transport.onmessage?.({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId } });
    });
  }

  return {
    async handle(grant: AccessGrant, request: Request, response: Response): Promise<void> {
      const id = request.get('mcp-session-id');
      const profile = PROFILES.find((name) => name === (request.query.profile ?? 'all'));
      if (!profile) return refuse(response, 400, `The profiles are ${PROFILES.join(', ')}.`);
      if (!id && !isInitializeRequest(request.body)) return refuse(response, 400, 'Send initialize first.');
      const session = id ? sessionsOf(grant.id).get(id) : await open(grant, profile);
      if (!session) return refuse(response, 404, 'That session has ended. Send initialize again.');

      if (request.method === 'GET')
        response.on('close', clients.join(callerFor(grant, session.profile).actor, session.profile));
      else cancelOnHangUp(session, request, response);
      await session.transport.handleRequest(request, response, request.body);
    },

    announceTools(): void {
      for (const sessions of byGrant.values())
        for (const { server } of sessions.values()) void server.sendToolListChanged();
    },

    /** Without an id, every grant's. */
    end(grantId?: string): void {
      for (const id of grantId ? [grantId] : [...byGrant.keys()]) {
        byGrant.get(id)?.clear();
        byGrant.delete(id);
      }
    },
  };
}
