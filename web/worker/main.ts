// The worker: starts the core, then answers calls one at a time.
import { init } from 'irlens';
import type { Call, Reply, Request } from '../protocol/messages.js';
import { contextFor, type Handlers } from './context.js';

const FOUND = import.meta.glob<Handlers>(['./*/handlers.ts', '../views/*/worker.ts'], {
  eager: true,
  import: 'handlers',
});

/** By folder name. Those under worker/ serve several views. */
const HANDLERS = new Map(Object.entries(FOUND).map(([path, all]) => [path.split('/').at(-2), all]));

const send = (reply: Reply) => postMessage(reply);

let started: Promise<void> | undefined;
let queue = Promise.resolve();

async function answer({ id, view, method, args, inputs }: Call): Promise<void> {
  try {
    await started;
    const handler = HANDLERS.get(view)?.[method];
    if (!handler) throw new Error(`the ${view} view has no handler "${method}"`);
    const context = await contextFor(inputs, (progress) => send({ id, progress }));
    send({ id, result: await handler(context, ...(args as never[])) });
  } catch (error) {
    send({
      id,
      error: error instanceof Error ? error.message : String(error),
      crashed: error instanceof WebAssembly.RuntimeError,
    });
  }
}

addEventListener('message', ({ data }: MessageEvent<Request>) => {
  if ('wasm' in data) started = init(data.wasm);
  else queue = queue.then(() => answer(data));
});
