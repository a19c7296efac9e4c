// The explorer and its dumps as one HTML file.
import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { launchPage, PAGE, type Payload, readSite } from './site.js';

function hashSource(text: string): string {
  return `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
}

function dataBlock([address, bytes]: readonly [string, Uint8Array]): string {
  const packed = gzipSync(bytes).toString('base64');
  return `\n<script type="application/gzip" id="${address}">${packed}</script>`;
}

export function reportHtml({ launch, contents }: Payload): string {
  const site = readSite();
  // These sequences would end the script element, or keep it from ending.
  const script = String(site.get('explorer.js')).replace(/<(?=\/script|!--)/gi, '\\x3c');
  const style = String(site.get('explorer.css'));
  const page = String(site.get(PAGE))
    .replace("script-src 'self'", `script-src ${hashSource(script)}`)
    .replace("style-src 'self'", `style-src ${hashSource(style)}`)
    .replace("connect-src 'self'", "connect-src 'none'")
    .replace(/<script type="module"[^>]*><\/script>/, '')
    .replace(/<link rel="stylesheet"[^>]*>/, () => `<style>${style}</style>`);
  const blocks = [['core.wasm', site.get('core.wasm')!] as const, ...contents].map(dataBlock);
  return launchPage(page, launch, `${blocks.join('')}\n<script type="module">${script}</script>`);
}
