import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, it, onTestFinished } from 'vitest';
import { pathOf } from './programs';
import { startScriptedModel } from './scripted-model';
import { signInToCodex } from './sign-in';
import { startTrader } from './trader';

function tokens(name: string, exp: number) {
  const claims = { exp, 'https://api.openai.com/auth': { chatgpt_plan_type: 'plus', chatgpt_account_id: 'account' } };
  const token = `e30.${Buffer.from(JSON.stringify(claims)).toString('base64url')}.${name}`;
  return { id_token: token, access_token: token, refresh_token: name, account_id: 'account' };
}

it('a subscription’s token that a confined Codex renews is saved in the user’s own file', async () => {
  const renewed = tokens('renewed', Math.round(Date.now() / 1000) + 86_400);
  const issuer = createServer((_request, response) =>
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(renewed)),
  ).listen(0, '127.0.0.1');
  await once(issuer, 'listening');
  onTestFinished(() => issuer.close().closeAllConnections());
  const trader = await startTrader();
  // biome-ignore lint/correctness/useYield: it calls no tool
  const model = await startScriptedModel(function* () {
    return '{"ready":true}';
  });
  signInToCodex(trader, model.origin, { chatgpt_base_url: model.origin });
  const expired = { auth_mode: 'chatgpt', tokens: tokens('expired', 1), last_refresh: '2020-01-01T00:00:00Z' };
  trader.put('.codex/auth.json', JSON.stringify(expired));

  const issuerUrl = `http://127.0.0.1:${(issuer.address() as AddressInfo).port}`;
  const command = `env CODEX_REFRESH_TOKEN_URL_OVERRIDE=${issuerUrl} ${pathOf('codex-acp')}`;
  const { provider } = await trader.call('save_provider', { kind: 'local', name: 'Codex', command });
  expect((await trader.call('test_provider', { provider_id: provider.id })).attempt).toMatchObject({ message: null });
  expect(model.requests[0]?.headers).toContain(renewed.access_token);
  expect(JSON.parse(readFileSync(trader.home.file('.codex/auth.json'), 'utf8')).tokens.refresh_token).toBe('renewed');
});
