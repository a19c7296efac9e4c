// Serves a fixed table of files from memory, so that no request can name a path on the disk.
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname } from 'node:path';
import { describeError } from '../errors.js';
import { launchPage, PAGE, type Payload, readSite } from './site.js';

const LOOPBACK = '127.0.0.1';
export const DEFAULT_PORT = 7410;

/** Any other name may be a site's own, rebound to this machine. A tunnel may change the port. */
const LOCAL_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;

const CONTENT_TYPES = new Map([
  ['.html', 'text/html; charset=utf-8'],
  ['.js', 'text/javascript; charset=utf-8'],
  ['.css', 'text/css; charset=utf-8'],
  ['.wasm', 'application/wasm'],
]);

const HEADERS = {
  'Cache-Control': 'no-store',
  // The page carries the rest of the policy; this part works only as a header.
  'Content-Security-Policy': "frame-ancestors 'none'",
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
};

function respond(
  files: ReadonlyMap<string, Uint8Array>,
  { headers, method, url = '' }: IncomingMessage,
  response: ServerResponse,
): void {
  const refuse = (status: number, reason: string, more = {}) =>
    void response
      .writeHead(status, { ...HEADERS, 'Content-Type': 'text/plain', ...more })
      .end(reason);
  if (!LOCAL_HOST.test(headers.host ?? '')) return refuse(403, 'Use localhost or 127.0.0.1.\n');
  if (method !== 'GET' && method !== 'HEAD') {
    return refuse(405, 'This server only serves files.\n', { Allow: 'GET, HEAD' });
  }
  const name = url.split('?')[0].slice(1) || PAGE;
  const body = files.get(name);
  if (!body) return refuse(404, 'Not found.\n');
  const type = CONTENT_TYPES.get(extname(name)) ?? 'application/octet-stream';
  response.writeHead(200, { ...HEADERS, 'Content-Type': type, 'Content-Length': body.length });
  response.end(body);
}

/** Returns the URL. With no `port` it takes the default one, or a free one if that is taken. */
export async function serveExplorer({ launch, contents }: Payload, port?: number): Promise<string> {
  const site = readSite();
  site.set(PAGE, Buffer.from(launchPage(String(site.get(PAGE)), launch)));
  const files = new Map([...site, ...contents]);
  const server = createServer((request, response) => respond(files, request, response));
  const listen = (at: number) => once(server.listen(at, LOOPBACK), 'listening');
  await listen(port ?? DEFAULT_PORT).catch((error: unknown) => {
    if (port === undefined) return listen(0);
    throw new Error(`port ${port}: ${describeError(error)}`, { cause: error });
  });
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
}
