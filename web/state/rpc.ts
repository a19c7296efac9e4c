// Calls into the worker. Cancelling ends the worker; the next call starts another.
import type { Inputs, Reply } from '../protocol/messages.js';
import type { Context, Handlers } from '../worker/context.js';
import { coreBytes } from './resources.js';
import { session } from './session.js';
import { beginTask, Cancelled } from './tasks.js';
import CoreWorker from '../worker/main.js?worker&inline';

type Remote<H extends Handlers> = {
  readonly [Name in keyof H]: H[Name] extends (context: Context, ...args: infer Args) => infer R
    ? (...args: Args) => Promise<Awaited<R>>
    : never;
};

interface Pending {
  resolve(result: unknown): void;
  reject(error: unknown): void;
  readonly task: ReturnType<typeof beginTask>;
}

const pending = new Map<number, Pending>();
let current: { worker: Worker; ready: Promise<void> } | undefined;
let nextId = 0;

function stop(reason: unknown): void {
  current?.worker.terminate();
  current = undefined;
  for (const call of pending.values()) call.reject(reason);
}

function receive({ data }: MessageEvent<Reply>): void {
  const call = pending.get(data.id);
  if ('progress' in data) call?.task.update(data.progress);
  else if ('result' in data) call?.resolve(data.result);
  else if (data.crashed) stop(new Error(data.error));
  else call?.reject(new Error(data.error));
}

/** Starts the worker unless it is running. */
export function connect() {
  if (current) return current;
  const worker = new CoreWorker();
  worker.onmessage = receive;
  worker.onerror = ({ message }) => stop(new Error(message || 'the worker stopped'));
  const ready = coreBytes().then((wasm) => worker.postMessage({ wasm }), stop);
  return (current = { worker, ready });
}

function call(view: string, method: string, args: unknown[], inputs: Inputs): Promise<unknown> {
  const id = nextId++;
  const task = beginTask('Working', () => stop(new Cancelled()));
  return new Promise((resolve, reject) => {
    pending.set(id, { resolve, reject, task });
    const { worker, ready } = connect();
    ready.then(() => worker.postMessage({ id, view, method, args, inputs })).catch(reject);
  }).finally(() => {
    pending.delete(id);
    task.end();
  });
}

/** The handlers in views/VIEW/ or worker/VIEW/. They run on `inputs`, by default the open files. */
export function remote<H extends Handlers>(view: string, inputs?: Inputs): Remote<H> {
  return new Proxy({} as Remote<H>, {
    get:
      (_target, method: string) =>
      (...args: unknown[]) =>
        call(view, method, args, inputs ?? session.value),
  });
}
