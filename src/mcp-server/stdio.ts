import { Transform } from 'node:stream';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { ErrorCode, type RequestId } from '@modelcontextprotocol/sdk/types.js';
import { MAX_CALL_BYTES } from '#shared/pipe';

const MAX_MESSAGE_BYTES = 10 * 1024 ** 2;
const EDGE_BYTES = 1024;
const NEWLINE = 0x0a;

// Only `params` can be long, so a request's id comes before it or after it, among members that are plain strings.
const ID = String.raw`"id"\s*:\s*(-?\d+|"[^"\\]*")`;
const MEMBER = String.raw`"\w+"\s*:\s*"[^"\\]*"`;
const ID_IN_HEAD = new RegExp(String.raw`^\s*\{\s*(?:${MEMBER}\s*,\s*)*${ID}`);
const ID_IN_TAIL = new RegExp(String.raw`,\s*${ID}(?:\s*,\s*${MEMBER})*\s*\}\s*$`);

function requestIdIn(head: string, tail: string): RequestId | null {
  const id = (ID_IN_HEAD.exec(head) ?? ID_IN_TAIL.exec(tail))?.[1];
  if (id === undefined || !(head + tail).includes('"method"')) return null;
  return id.startsWith('"') ? id.slice(1, -1) : Number(id);
}

/** Passes on whole lines. Of one that is too long it keeps only the two ends, and gives those to `onTooLong`. */
function shortLines(onTooLong: (head: string, tail: string) => void): Transform {
  let pieces: Buffer[] = [];
  let bytes = 0;
  let head: string | null = null;

  function add(piece: Buffer): void {
    pieces.push(piece);
    bytes += piece.length;
    if (bytes <= MAX_MESSAGE_BYTES) return;
    const held = Buffer.concat(pieces);
    head ??= held.toString('utf8', 0, EDGE_BYTES);
    pieces = [held.subarray(-EDGE_BYTES)];
  }

  return new Transform({
    // So that each line reaches the SDK alone, and two that fit cannot pass its limit together.
    readableObjectMode: true,
    transform(chunk: Buffer, _encoding, done) {
      let start = 0;
      for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
        add(chunk.subarray(start, end + 1));
        if (head === null) this.push(Buffer.concat(pieces));
        else onTooLong(head, Buffer.concat(pieces).toString());
        [pieces, bytes, head, start] = [[], 0, null, end + 1];
      }
      add(chunk.subarray(start));
      done();
    },
  });
}

/** The SDK's transport stops reading for good at a message that is too long. This one refuses it, and goes on. */
export function createStdioTransport(onEnd: () => void): StdioServerTransport {
  const message = `too_large: The message is over ${MAX_MESSAGE_BYTES} bytes, and was not read. A call’s arguments may be ${MAX_CALL_BYTES} bytes.`;
  const lines = shortLines((head, tail) => {
    const id = requestIdIn(head, tail);
    if (id === null) console.error(message);
    else void transport.send({ jsonrpc: '2.0', id, error: { code: ErrorCode.InvalidRequest, message } });
  });
  const transport = new StdioServerTransport(lines, process.stdout, { maxBufferSize: MAX_MESSAGE_BYTES });
  process.stdin.on('error', onEnd).pipe(lines).on('end', onEnd);
  return transport;
}
