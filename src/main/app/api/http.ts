import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import express, { type RequestHandler } from 'express';
import type { Output } from '#shared/catalogue';
import { AppError, messageOf, unwrap } from '#shared/errors';
import { UPLOAD_ROUTE } from '#shared/history-files';
import type { Changes } from '../../platform/events/changes';
import { trader } from './callers';
import type { Dispatch } from './dispatch';
import { answerCall, fail, jsonBody, LOOPBACK, localOnly, onBadRequest } from './http-rules';
import { newSecret, sameSecret } from './secrets';
import { createUploads } from './uploads';

interface Needs {
  dispatch: Dispatch;
  changes: Changes;
  rendererDir: string;
}

/** The browser UI and `/api/`. The token stands for the trader, and lasts as long as the process. */
export function createHttp({ dispatch, changes, rendererDir }: Needs) {
  const token = newSecret();
  const browser = trader('browser');
  const servers: Server[] = [];
  const uploads = createUploads();
  let viewers = 0;

  const needsToken: RequestHandler = (request, response, next) => {
    if (sameSecret(request.headers.authorization ?? '', `Bearer ${token}`)) return next();
    fail(response, {
      code: 'unauthorized',
      message: 'Send "Authorization: Bearer" with the token that the app printed.',
    });
  };

  /** Names the trader's theme in the page, so that the browser's blank canvas has it before any script has run. */
  const themedPage: RequestHandler = async (_request, response) => {
    const { choices } = unwrap(await dispatch(browser, 'get_view_choices', {})) as Output<'get_view_choices'>;
    const scheme = choices.theme === 'light' ? 'light' : choices.theme === 'auto' ? 'light dark' : 'dark';
    const page = await readFile(join(rendererDir, 'index.html'), 'utf8');
    response.send(page.replace('<head>', `<head><meta name="color-scheme" content="${scheme}">`));
  };

  const app = express().disable('x-powered-by').disable('etag').use(localOnly);
  app.get('/', themedPage).use(express.static(rendererDir), needsToken);

  app.get('/api/events', (_request, response) => {
    response
      .writeHead(200, { 'Content-Type': 'text/event-stream', 'Cache-Control': 'no-store' })
      .write('retry: 1000\n\n');
    const unsubscribe = changes.subscribe((event) => response.write(`data: ${JSON.stringify(event)}\n\n`));
    viewers++;
    response.on('close', () => {
      unsubscribe();
      viewers--;
    });
  });

  app.post(UPLOAD_ROUTE, (request, response) =>
    uploads.receive(request).then(
      (path) => response.json({ path }),
      (error) =>
        fail(response, { code: error instanceof AppError ? error.code : 'internal', message: messageOf(error) }),
    ),
  );

  app.post('/api/:operation', jsonBody, (request, response) =>
    answerCall(request, response, (...call) => dispatch(browser, ...call)),
  );

  app.use((_request, response) => fail(response, { code: 'not_found', message: 'Operations are POST /api/NAME.' }));
  app.use(onBadRequest);

  return {
    viewers: () => viewers,

    /** Returns the address to open. The token is in the fragment, which a browser never sends or logs. */
    async listen(port: number): Promise<string> {
      const server = createServer(app).listen(port, LOOPBACK);
      await once(server, 'listening').catch((error: unknown) => {
        throw new AppError(
          'conflict',
          `Port ${port} cannot be used (${messageOf(error)}). Choose another with --port.`,
        );
      });
      servers.push(server);
      return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/#token=${token}`;
    },

    close(): void {
      for (const server of servers) server.close().closeAllConnections();
      uploads.close();
    },
  };
}
