import { TextDecoder } from '@exodus/bytes/encoding-browser.js';
import sniffEncoding from 'html-encoding-sniffer';

/** Many pages name their encoding later than the standard's first 1,024 bytes, and browsers still heed it. */
const HTML = { maxPrescanBytes: 65_536 };

interface Source {
  /** What the server or the file's maker says that it is in. */
  charset?: string | undefined;
  isHtml?: boolean;
}

/** Reads as a browser does: by the byte-order mark, the charset, a `meta` tag or XML declaration, or else as UTF-8. */
export function decoderFor(firstBytes: Uint8Array, { charset, isHtml }: Source = {}) {
  const rules = { ...(isHtml ? HTML : { xml: true }), transportLayerEncodingLabel: charset, defaultEncoding: 'UTF-8' };
  return new TextDecoder(sniffEncoding(firstBytes, rules));
}

export const decodeText = (bytes: Uint8Array, source?: Source): string => decoderFor(bytes, source).decode(bytes);

export const charsetOf = (contentType: string | null) => /;\s*charset="?([^\s";]+)/i.exec(contentType ?? '')?.[1];

export const withPlainLineEnds = (text: string): string => text.replace(/\r\n?/g, '\n');
