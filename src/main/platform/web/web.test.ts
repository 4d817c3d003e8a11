import { gzipSync } from 'node:zlib';
import { describe, expect, it, onTestFinished } from 'vitest';
import { startRig } from '../../../../tests/support/rig';
import { startSite } from '../../../../tests/support/site';
import { isPublicAddress } from './addresses';

async function site(...given: Parameters<typeof startSite>) {
  const started = await startSite(...given);
  onTestFinished(started.close);
  return started;
}

const onlyFirstLoopback = { mayFetch: (address: string) => address === '127.0.0.1' };

describe('the address rule', () => {
  it('passes public addresses and nothing else', () => {
    const others =
      '0.0.0.0 127.0.0.1 10.1.2.3 172.31.0.1 192.168.1.1 169.254.1.1 100.64.0.1 224.0.0.1 255.255.255.255 192.0.2.1 :: ::1 fe80::1 fd00::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1 2002:a00:1::1 nonsense';
    expect(others.split(' ').filter(isPublicAddress)).toEqual([]);
    expect(['93.184.216.34', '172.32.0.1', '2606:2800:220:1::1', '::ffff:93.184.216.34'].every(isPublicAddress)).toBe(
      true,
    );
  });
});

describe('web_fetch', () => {
  it('does not connect to loopback, by name or by any spelling of the number', async () => {
    const { agent } = await startRig();
    const { port, visits } = await site((_request, response) => response.end());
    for (const host of ['127.0.0.1', 'localhost', '2130706433', '[::ffff:127.0.0.1]']) {
      await expect(agent('web_fetch', { url: `http://${host}:${port}/` }), host).rejects.toMatchObject({
        code: 'forbidden',
      });
    }
    await expect(agent('web_fetch', { url: 'file:///notes.txt' })).rejects.toMatchObject({ code: 'invalid_input' });
    expect(visits).toEqual([]);
  });

  it.runIf(process.platform === 'linux')('checks a redirect as it checks the first address', async () => {
    const { agent } = await startRig(onlyFirstLoopback);
    const inner = await site((_request, response) => response.end(), '127.0.0.2');
    const outer = await site((_request, response) => response.writeHead(302, { location: inner.origin }).end());
    await expect(agent('web_fetch', { url: outer.origin })).rejects.toMatchObject({ code: 'forbidden' });
    expect([outer.visits, inner.visits]).toEqual([['/'], []]);
  });

  it.each([
    ['its header', 'text/html; charset="Windows-1252"', Buffer.from('<p>Z\xfcrich, 5 \x80', 'latin1'), 'Zürich, 5 €'],
    ['its header, as plain text', 'text/plain;charset=shift_jis', Buffer.from('93fa8be2', 'hex'), '日銀'],
    [
      'a late meta tag',
      'text/html',
      Buffer.from(`<!--${' '.repeat(5000)}--><meta charset=windows-1251><p>\xd6\xc1`, 'latin1'),
      'ЦБ',
    ],
    ['its header before its meta tag', 'text/html; charset=utf-8', Buffer.from('<meta charset=koi8-r><p>ЦБ'), 'ЦБ'],
    ['its byte-order mark', 'text/html; charset=latin1', Buffer.from('\ufeff<p>ЦБ', 'utf16le'), 'ЦБ'],
    ['UTF-8 when it names none that is known', 'text/html; charset=unheard-of', Buffer.from('<p>ЦБ'), 'ЦБ'],
  ])('reads a page by %s', async (_, type, body, text) => {
    const { agent } = await startRig(onlyFirstLoopback);
    const { origin } = await site((_request, response) => response.writeHead(200, { 'content-type': type }).end(body));
    expect(await agent('web_fetch', { url: origin })).toMatchObject({ text });
  });

  it('gives a page as marked text in pages, and refuses what is too large or not text', async () => {
    const { agent } = await startRig(onlyFirstLoopback);
    const article = `<html><title>Rates</title><body><script>steal()</script><article>${'<p>The bank held its rate today.</p>'.repeat(400)}</article></body></html>`;
    const { origin } = await site(({ url }, response) => {
      if (url === '/bomb')
        response
          .writeHead(200, { 'content-type': 'text/plain', 'content-encoding': 'gzip' })
          .end(gzipSync(Buffer.alloc(4e6)));
      else response.writeHead(200, { 'content-type': url === '/' ? 'text/html' : 'image/png' }).end(article);
    });
    const page = await agent('web_fetch', { url: origin });
    expect(page).toMatchObject({
      untrusted: true,
      title: 'Rates',
      next_offset: 9000,
      text: expect.stringMatching(/^The bank held its rate today.\nThe bank/),
    });
    expect((await agent('web_fetch', { url: origin, offset: 9000 })).next_offset).toBeNull();
    await expect(agent('web_fetch', { url: `${origin}/bomb` })).rejects.toMatchObject({ code: 'too_large' });
    await expect(agent('web_fetch', { url: `${origin}/picture` })).rejects.toThrow(/not text/);
  });
});
