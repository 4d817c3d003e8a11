import { decodeText, withPlainLineEnds } from '#shared/decode';

/** `File.text` would misread MetaEditor's UTF-16 and ForexFactory's Windows-1252. */
export const textOf = async (file: File): Promise<string> =>
  withPlainLineEnds(decodeText(new Uint8Array(await file.arrayBuffer())));
