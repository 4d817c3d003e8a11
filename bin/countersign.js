#!/usr/bin/env node
import { ensureBuilt } from '../launcher/project.js';
import { underNode24 } from '../launcher/runtime.js';

underNode24(async () => {
  ensureBuilt();
  const isRelay = process.argv[2] === 'mcp';
  if (isRelay) process.argv.splice(2, 1);
  await import(new URL(`../out/main/${isRelay ? 'mcp-server' : 'cli'}.js`, import.meta.url).href);
});
