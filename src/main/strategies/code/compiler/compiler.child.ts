// Type checking runs apart from the app: it takes a second, and a type can be written to take for ever.
import { watchedChild } from '../sandbox/serve';
import { apiEntries } from './api-entries';
import { typeCheck } from './type-check';

const methods = {
  check: ({ source, declarations }: { source: string; declarations: string }) => typeCheck(source, declarations),
  entries: apiEntries,
};

export type CompilerApi = typeof methods;

watchedChild({ stallMs: 20_000, memoryMb: 1024 }).serve(methods);
