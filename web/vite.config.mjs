// The site is one script and one style sheet, with its workers inside the script, so that the same
// files can be pasted into a report that opens from file://.
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

/** @param {string} path */
const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/**
 * The page hands core.wasm to the worker, so the library's own reference must not be bundled.
 * @returns {import('vite').Plugin}
 */
const withoutDefaultWasm = () => ({
  name: 'without-default-wasm',
  enforce: 'pre',
  transform: (code, id) =>
    id.endsWith('/dist/web.mjs') ? code.replaceAll('import.meta.url', 'location.href') : null,
});

export default defineConfig({
  root: here('.'),
  base: './',
  resolve: {
    alias: [
      { find: /^irlens$/, replacement: here('../dist/web.mjs') },
      { find: /^irlens\/core\.wasm/, replacement: here('../dist/core.wasm') },
    ],
  },
  plugins: [withoutDefaultWasm()],
  worker: { format: 'iife', plugins: () => [withoutDefaultWasm()] },
  // The library shows class names in its messages.
  esbuild: { keepNames: true },
  build: {
    outDir: here('../dist/explorer'),
    emptyOutDir: true,
    target: 'es2022',
    modulePreload: false,
    cssCodeSplit: false,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 2000,
    rollupOptions: {
      output: {
        format: 'iife',
        inlineDynamicImports: true,
        entryFileNames: 'explorer.js',
        assetFileNames: ({ names }) => (names[0].endsWith('.css') ? 'explorer.css' : names[0]),
      },
    },
  },
});
