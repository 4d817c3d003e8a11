// A flush guards against a power cut, which no test makes. Apps that run in their own process still flush.
import fs from 'node:fs';
import Sqlite from 'better-sqlite3';

fs.fsyncSync = () => {};

const { pragma } = Sqlite.prototype;

Sqlite.prototype.pragma = function (source: string, options?: Sqlite.PragmaOptions) {
  return pragma.call(this, source === 'synchronous = FULL' ? 'synchronous = OFF' : source, options);
};
