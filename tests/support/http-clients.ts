import type { OAuthClientProvider } from '@modelcontextprotocol/sdk/client/auth.js';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { OAuthClientInformationMixed, OAuthTokens } from '@modelcontextprotocol/sdk/shared/auth.js';
import type { Call } from './processes';

export const bearer = (token: string) => ({ Authorization: `Bearer ${token}` });

/** Switches HTTP access on, and gives the MCP endpoint. */
export const switchOnHttp = async (trader: Call): Promise<URL> =>
  new URL((await trader('set_http_access', { enabled: true, port: 0 })).listener.url ?? '');

export const postTo = (url: URL, path: string, token: string, body: unknown = {}) =>
  fetch(new URL(path, url), { method: 'POST', headers: bearer(token), body: JSON.stringify(body) });

export const callWith =
  (client: Client): Call =>
  async (name, input) => {
    const result = await client.callTool({ name, arguments: input });
    if (result.isError) throw new Error((result.content as { text: string }[])[0]?.text);
    return result.structuredContent as never;
  };

export async function connectWithKey(url: URL, key: string, client = new Client({ name: 'Script', version: '1' })) {
  await client.connect(new StreamableHTTPClientTransport(url, { requestInit: { headers: bearer(key) } }));
  return client;
}

/** A client that has never met the server. `page` is the address that it would open in a browser. */
export function newOauthClient(name: string, redirectUrl = 'http://127.0.0.1:1/callback') {
  const held: { information?: OAuthClientInformationMixed; tokens?: OAuthTokens; verifier?: string; page?: URL } = {};
  const provider: OAuthClientProvider = {
    redirectUrl,
    clientMetadata: { client_name: name, redirect_uris: [redirectUrl] },
    state: () => 'the state',
    clientInformation: () => held.information,
    saveClientInformation: (information) => void Object.assign(held, { information }),
    tokens: () => held.tokens,
    saveTokens: (tokens) => void Object.assign(held, { tokens }),
    codeVerifier: () => held.verifier ?? '',
    saveCodeVerifier: (verifier) => void Object.assign(held, { verifier }),
    redirectToAuthorization: (page) => void Object.assign(held, { page }),
  };
  return { held, provider };
}
