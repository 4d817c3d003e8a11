import { request } from 'node:http';
import { auth } from '@modelcontextprotocol/sdk/client/auth.js';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { describe, expect, it, onTestFinished } from 'vitest';
import { SCOPES, type Scope } from '#shared/catalogue/access';
import { HOUR_MS, MINUTE_MS } from '#shared/units';
import { startDesk } from '../../../../../tests/support/desk';
import {
  bearer,
  callWith,
  connectWithKey,
  newOauthClient,
  postTo,
  switchOnHttp,
} from '../../../../../tests/support/http-clients';
import { ROOT } from '../../../../../tests/support/processes';
import { serveAgents } from '../../shell/agents-over-http';
import { CALLS_PER_MINUTE } from './gateway';

async function listening() {
  const desk = await startDesk();
  await serveAgents(desk.app(), ROOT);
  const url = await switchOnHttp(desk.trader);
  const keyWith = async (...scopes: Scope[]) =>
    (await desk.trader('create_access_key', { name: 'Script', scopes })).key;
  const statusOf = async (token: string, name = 'list_accounts', body = {}) =>
    (await postTo(url, `/api/${name}`, token, body)).status;
  const form = (path: string, fields: Record<string, string>) =>
    fetch(new URL(path, url), { method: 'POST', body: new URLSearchParams(fields) });

  /** Goes as far as the page that waits for the trader. */
  async function ask(scope?: string) {
    const { held, provider } = newOauthClient('Remote agent');
    await auth(provider, { serverUrl: url, scope });
    const page = await fetch(held.page ?? '');
    const next = new URL(page.headers.get('refresh')?.split('url=')[1] ?? '', url);
    const reload = () => fetch(next, { redirect: 'manual' });
    const consent = (await desk.trader('get_http_access', {})).consents.at(-1) ?? expect.unreachable();
    expect(await page.text()).toContain(`Code ${consent.code}`);
    async function decide(scopes: readonly Scope[]) {
      await desk.trader('decide_consent', { consent_id: consent.id, scopes: [...scopes] });
      return new URL((await reload()).headers.get('location') ?? '').searchParams;
    }
    return { held, provider, reload, decide, client_id: held.information?.client_id ?? '' };
  }

  async function allow(scopes: readonly Scope[] = SCOPES) {
    const asked = await ask();
    await auth(asked.provider, { serverUrl: url, authorizationCode: (await asked.decide(scopes)).get('code') ?? '' });
    return { ...asked, tokens: { refresh_token: '', ...(asked.held.tokens ?? expect.unreachable()) } };
  }

  const cards = async () => (await desk.trader('list_cards', {})).cards;
  return { ...desk, url, keyWith, statusOf, form, askForAccess: ask, allow, cards };
}

describe('OAuth', () => {
  it('takes the SDK’s client from nothing to a trade through a card, and refreshes its token', async () => {
    const { url, allow, entry, approve, cards, clock, trader } = await listening();
    const stranger = newOauthClient('Stranger');
    await expect(
      new Client({ name: 'x', version: '1' }).connect(
        new StreamableHTTPClientTransport(url, { authProvider: stranger.provider }),
      ),
    ).rejects.toThrow(/Unauthorized/);
    expect(stranger.held.page?.searchParams.get('code_challenge_method')).toBe('S256');

    const { provider, held, tokens } = await allow();
    const client = new Client({ name: 'Any name', version: '1' });
    await client.connect(new StreamableHTTPClientTransport(url, { authProvider: provider }));
    onTestFinished(() => client.close());
    const trade = callWith(client)('execute_trade', entry({ wait_seconds: 45 }));
    await expect.poll(cards).toHaveLength(1);
    const { request: waiting } = (await cards())[0] ?? expect.unreachable();
    expect(waiting).toMatchObject({ requested_by: { kind: 'agent', name: 'Remote agent', surface: 'http' } });
    await approve(waiting);
    expect((await trade).status).toBe('done');

    await clock.advance(HOUR_MS);
    expect((await callWith(client)('list_positions', {})).positions).toHaveLength(1);
    expect(held.tokens?.access_token).not.toBe(tokens.access_token);
    const { grants } = await trader('get_http_access', {});
    expect(grants).toMatchObject([{ kind: 'oauth', scopes: SCOPES, last_used_at: '2026-01-14T11:00:00Z' }]);
  });

  it('gives no code until the trader decides in the app, and none after a refusal or five minutes', async () => {
    const { askForAccess, clock } = await listening();
    const [refused, ignored] = [await askForAccess(), await askForAccess()];
    const page = await refused.reload();
    expect([page.status, await page.text()]).toEqual([200, expect.not.stringMatching(/<(form|button|a)\b/)]);
    expect(Object.fromEntries(await refused.decide([]))).toEqual({ error: 'access_denied', state: 'the state' });
    await clock.advance(5 * MINUTE_MS);
    expect((await ignored.reload()).status).toBe(410);
  });

  it('exchanges a code once, with its verifier, for no more than was asked', async () => {
    const { askForAccess, form } = await listening();
    const { held, decide, client_id } = await askForAccess('mcp:read');
    const code = (await decide(SCOPES)).get('code') ?? '';
    const exchange = async (code_verifier = held.verifier ?? '') =>
      (await form('/token', { grant_type: 'authorization_code', client_id, code, code_verifier })).json();
    expect(await exchange('another')).toMatchObject({ error: 'invalid_grant' });
    expect(await exchange()).toMatchObject({ scope: 'mcp:read' });
    expect(await exchange()).toMatchObject({ error: 'invalid_grant' });
  });

  it('ends a grant when a refresh token comes twice, or its client revokes it', async () => {
    const { allow, form, statusOf } = await listening();
    const { client_id, tokens } = await allow();
    const { refresh_token } = tokens;
    const refresh = async () =>
      (await form('/token', { grant_type: 'refresh_token', client_id, refresh_token })).json();
    expect(await statusOf(refresh_token)).toBe(401);
    const { access_token } = await refresh();
    expect([await statusOf(access_token), await statusOf(tokens.access_token)]).toEqual([200, 401]);
    expect([(await refresh()).error, await statusOf(access_token)]).toEqual(['invalid_grant', 401]);

    const other = await allow();
    await form('/revoke', { client_id, token: other.tokens.access_token });
    expect(await statusOf(other.tokens.access_token)).toBe(200);
    await form('/revoke', { client_id: other.client_id, token: other.tokens.refresh_token });
    expect(await statusOf(other.tokens.access_token)).toBe(401);
  });
});

describe('scopes', () => {
  it('answers 403 and names the scope that is missing', async () => {
    const { url, keyWith, entry } = await listening();
    const key = await keyWith('mcp:read');
    const call = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'execute_trade', arguments: entry() } };
    for (const response of [
      await postTo(url, '/mcp', key, call),
      await postTo(url, '/api/execute_trade', key, entry()),
    ]) {
      expect([response.status, (await response.json()).error.message]).toEqual([
        403,
        'This call needs the scope mcp:trade.',
      ]);
      expect(response.headers.get('www-authenticate')).toContain('"insufficient_scope", scope="mcp:read mcp:trade"');
    }
  });

  it('needs mcp:trade to start anything live', async () => {
    const { keyWith, statusOf, sessionId: session_id, agent } = await listening();
    const [writer, both] = [await keyWith('mcp:write'), await keyWith('mcp:write', 'mcp:trade')];
    const virtual = (await agent('create_external_session', { name: 'Paper', symbol: 'EURUSD' })).session.id;
    const statuses = [
      await statusOf(writer, 'pause_session', { session_id }),
      await statusOf(writer, 'start_session', { session_id }),
      await statusOf(writer, 'update_session', { session_id: virtual, mode: ' LIVE' }),
      await statusOf(writer, 'deploy_strategy', {
        strategy_id: 'any',
        symbol: 'EURUSD',
        timeframe: 'H1',
        mode: 'live',
      }),
      await statusOf(writer, 'start_session', { session_id: virtual }),
      await statusOf(both, 'start_session', { session_id }),
    ];
    expect(statuses).toEqual([200, 403, 403, 403, 200, 200]);
  });

  it('stores no key, and gives an edited row no rights', async () => {
    const { keyWith, statusOf, sql } = await listening();
    const key = await keyWith('mcp:read');
    expect(JSON.stringify([sql('select * from access_grants'), sql('select * from audit_record')])).not.toContain(
      key.split('.')[1],
    );
    sql('update access_grants set scopes = ?', JSON.stringify(SCOPES));
    expect(await statusOf(key)).toBe(401);
  });
});

describe('the listener', () => {
  it('limits a client’s rate, and never its exits', async () => {
    const { url, keyWith, statusOf, open, app, clock } = await listening();
    const trade_id = await open();
    const key = await keyWith(...SCOPES);
    const send = async (name: string, body: object) => (await postTo(url, `/api/${name}`, key, body)).json();
    const { grants, gateway } = app().clients.access;
    const call = gateway.callAs(grants.use(key) ?? expect.unreachable(), 'all', app().dispatch);
    for (let count = 1; count < CALLS_PER_MINUTE; count++) await call('list_history', {});
    expect([await statusOf(key), await statusOf(key), await statusOf(await keyWith('mcp:read'))]).toEqual([
      200, 429, 200,
    ]);
    const exit = { action: 'close', trade_id, reasoning: 'Out.', wait_seconds: 0 };
    expect(await send('execute_trade_action', exit)).toMatchObject({ status: 'awaiting_approval' });
    await clock.advance(1000);
    expect(await statusOf(key)).toBe(200);
  });

  it('caps the entries that one client has waiting, and not another’s', async () => {
    const { url, keyWith, entry, propose } = await listening();
    const key = await keyWith('mcp:trade');
    const answers = [];
    for (let lots = 1; lots <= 11; lots++)
      answers.push(await (await postTo(url, '/api/execute_trade', key, entry({ volume: lots / 100 }))).json());
    expect(answers.slice(9)).toMatchObject([
      { status: 'awaiting_approval' },
      { reasons: [{ code: 'too_many_waiting' }] },
    ]);
    expect((await propose()).status).toBe('awaiting_approval');
  });

  it.each(['hangs up', 'is revoked'])('withdraws the request of a client that %s', async (ending) => {
    const { url, keyWith, entry, cards, trader } = await listening();
    const key = await keyWith('mcp:trade');
    const client = await connectWithKey(url, key);
    onTestFinished(() => client.close());
    callWith(client)('execute_trade', entry({ wait_seconds: 45 })).catch(() => null);
    await expect.poll(cards).toHaveLength(1);
    await (ending === 'hangs up' ? client.close() : trader('revoke_access', { grant_id: key.split('.')[0] ?? '' }));
    await expect.poll(cards).toEqual([]);
  });

  it('keeps a session to its own grant, and refuses another Host or Origin', async () => {
    const { url, keyWith } = await listening();
    const client = await connectWithKey(url, await keyWith(...SCOPES));
    onTestFinished(() => client.close());
    const own = { ...bearer(await keyWith('mcp:read')), 'mcp-session-id': client.transport?.sessionId ?? '' };
    const statusWith = (headers: object) =>
      new Promise((resolve) =>
        request(url, { headers: { ...own, ...headers } }, (response) => resolve(response.resume().statusCode)).end(),
      );
    expect(await Promise.all([{}, { Host: 'rebound.example' }, { Origin: 'null' }].map(statusWith))).toEqual([
      404, 403, 403,
    ]);
  });

  it('is off until it is switched on, comes back after a restart, and reports a port that is taken', async () => {
    const { url, keyWith, statusOf, restart, app, trader } = await listening();
    const key = await keyWith('mcp:read');
    const second = await startDesk();
    await serveAgents(second.app(), ROOT);
    expect((await second.trader('get_http_access', {})).listener).toMatchObject({ enabled: false, url: null });
    const { listener } = await second.trader('set_http_access', { enabled: true, port: Number(url.port) });
    expect(listener).toMatchObject({ url: null, problem: expect.stringMatching(/EADDRINUSE/) });

    await restart();
    await serveAgents(app(), ROOT);
    expect(await statusOf(key)).toBe(200);
    await trader('set_http_access', { enabled: false });
    await expect(statusOf(key)).rejects.toThrow();
  });

  it('describes what a key can call in OpenAPI', async () => {
    const { url, keyWith } = await listening();
    const response = await fetch(new URL('/api/openapi.json', url), { headers: bearer(await keyWith('mcp:read')) });
    const { paths } = await response.json();
    expect(paths['/api/decide_trade_request']).toBeUndefined();
    expect(paths['/api/execute_trade'].post).toMatchObject({
      security: [{ key: ['mcp:trade'] }],
      requestBody: {
        content: { 'application/json': { schema: { required: expect.arrayContaining(['session_id']) } } },
      },
    });
  });
});
