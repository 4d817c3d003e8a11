import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import express, { type ErrorRequestHandler, type RequestHandler, type Response } from 'express';
import { CONTENT_SECURITY_POLICY } from '../../shared/bridge';
import { AppError, ERRORS, type ErrorBody, messageOf } from '../../shared/errors';
import { UPLOAD_ROUTE } from '../../shared/history-files';
import { MAX_CALL_BYTES } from '../../shared/pipe';
import type { Changes } from '../events/changes';
import { trader } from './callers';
import type { Dispatch } from './dispatch';
import { newSecret, sameSecret } from './secrets';
import { createUploads } from './uploads';

const LOOPBACK = '127.0.0.1';

const fail = (response: Response, error: ErrorBody) => void response.status(ERRORS[error.code].status).json({ error });

/** Stops a web page from reaching the app, whether across origins or by pointing its own name at loopback. */
const localOnly: RequestHandler = (request, response, next) => {
  const { host = '', origin } = request.headers;
  const ours = [LOOPBACK, 'localhost'].some((name) => host === `${name}:${request.socket.localPort}`);
  if (!ours)
    return fail(response, { code: 'forbidden', message: `The Host header must be ${LOOPBACK} with this port.` });
  if (origin !== undefined && origin !== `http://${host}`) {
    return fail(response, { code: 'forbidden', message: 'Requests from another origin are refused.' });
  }
  response.set({
    'Content-Security-Policy': `${CONTENT_SECURITY_POLICY}; frame-ancestors 'none'`,
    'X-Content-Type-Options': 'nosniff',
    'Referrer-Policy': 'no-referrer',
  });
  next();
};

const onBadRequest: ErrorRequestHandler = (error, _request, response, _next) =>
  fail(
    response,
    error?.type === 'entity.too.large'
      ? { code: 'too_large', message: `The body is over the limit of ${MAX_CALL_BYTES} bytes.` }
      : { code: 'invalid_input', message: `The request could not be read as a JSON object: ${messageOf(error)}` },
  );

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

  const app = express().disable('x-powered-by').use(localOnly, express.static(rendererDir), needsToken);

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

  app.post('/api/:operation', express.json({ limit: MAX_CALL_BYTES, type: () => true }), async (request, response) => {
    const gone = new AbortController();
    response.on('close', () => response.writableEnded || gone.abort());
    const outcome = await dispatch(browser, request.params.operation, request.body, gone.signal);
    if ('error' in outcome) fail(response, outcome.error);
    else response.json(outcome.result);
  });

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
