import { globSync } from 'node:fs';
import { basename } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import type { Plugin } from 'vite';
import { CONTENT_SECURITY_POLICY } from './src/shared/bridge';
import { toolFiles } from './src/shared/catalogue/tools';

/** `NAME.child.ts` runs in a process or thread of its own, and is built as `out/main/NAME.child.js`. */
const childEntries = Object.fromEntries(
  globSync('src/main/**/*.child.ts').map((path) => [basename(path, '.ts'), path]),
);

const emitToolLists: Plugin = {
  name: 'tool-lists',
  generateBundle() {
    for (const file of toolFiles()) this.emitFile({ type: 'asset', ...file });
  },
};

/** The desktop shell loads the page from a file, so the policy has to be in the page. */
const embedPolicy: Plugin = {
  name: 'content-security-policy',
  transformIndexHtml: () => [
    {
      tag: 'meta',
      attrs: { 'http-equiv': 'Content-Security-Policy', content: CONTENT_SECURITY_POLICY },
      injectTo: 'head-prepend',
    },
  ],
};

// Packages under `dependencies` stay outside the bundles, as they bring programs or native code. The rest are bundled.
export default defineConfig({
  main: {
    plugins: [emitToolLists],
    build: {
      rolldownOptions: {
        input: {
          index: 'src/main/app/shell/electron/main.ts',
          cli: 'src/main/app/shell/command/cli.ts',
          'mcp-server': 'src/mcp-server/main.ts',
          'start-app': 'src/mcp-server/start-app.ts',
          ...childEntries,
        },
      },
    },
  },
  preload: {
    // A sandboxed preload cannot be an ES module.
    build: { rolldownOptions: { output: { format: 'cjs', entryFileNames: '[name].cjs' } } },
  },
  renderer: {
    plugins: [react(), embedPolicy],
    build: { minify: true, chunkSizeWarningLimit: 2000 },
  },
});
