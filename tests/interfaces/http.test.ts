import { request } from 'node:http';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { tempFolder } from '../support/files';
import { type Served, serve } from '../support/processes';

const folder = tempFolder();
let app: Served;

beforeAll(async () => {
  app = await serve(folder.file('app.db'));
});
afterAll(async () => {
  await app.stop();
  folder.remove();
});

const statusWith = (headers: Record<string, string>, path = '/api/list_accounts', method = 'POST') =>
  new Promise((resolve) =>
    request(app.origin + path, { method, headers }, (response) => resolve(response.resume().statusCode)).end(),
  );

describe('the HTTP interface', () => {
  it('needs the token for everything but static files', async () => {
    expect(await statusWith({ Authorization: `Bearer ${app.token}` })).toBe(200);
    expect(await statusWith({})).toBe(401);
    expect(await statusWith({ Authorization: 'Bearer wrong' })).toBe(401);
    expect(await statusWith({}, '/api/events', 'GET')).toBe(401);
    expect((await fetch(app.origin)).headers.get('content-security-policy')).toMatch(
      /script-src 'self';.*frame-ancestors 'none'/,
    );
  });

  it('refuses another Host or Origin, even with the token', async () => {
    const Authorization = `Bearer ${app.token}`;
    expect(await statusWith({ Authorization, Host: 'rebound.example' })).toBe(403);
    expect(await statusWith({ Authorization, Origin: 'http://127.0.0.1:1' })).toBe(403);
  });

  it.each([
    ['get_quote', '{"symbol":"EURUS"}', 404, 'unknown_symbol'],
    ['get_quote', '{"symbol":', 400, 'invalid_input'],
    ['get_quote', `{"symbol":${'['.repeat(50_000)}${']'.repeat(50_000)}}`, 400, 'invalid_input'],
    ['get_quote', JSON.stringify({ symbol: 'x'.repeat(2_000_000) }), 413, 'too_large'],
    ['constructor', '{}', 404, 'unknown_operation'],
  ])('answers a bad call with a status, a code and a message: %#', async (name, body, status, code) => {
    const response = await app.post(name, body);
    expect([response.status, await response.json()]).toEqual([
      status,
      { error: expect.objectContaining({ code, message: expect.any(String) }) },
    ]);
  });
});
