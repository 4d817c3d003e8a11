/** MetaEditor saves as UTF-16, which FileReader knows by its byte-order mark and `File.text` does not. */
export function textOf(file: File): Promise<string> {
  const { promise, resolve, reject } = Promise.withResolvers<string>();
  const reader = new FileReader();
  reader.onload = () => resolve(String(reader.result).replace(/\r\n?/g, '\n'));
  reader.onerror = () => reject(reader.error);
  reader.readAsText(file);
  return promise;
}
