import { functions, IrlensError, isDatabase, Node, type Value } from 'irlens';
import type { Context, Handlers } from '../context.js';
import { isText } from '../roots.js';

function contents(root: Node): string {
  try {
    const { size } = functions(root);
    return `${size} ${size === 1 ? 'function' : 'functions'}`;
  } catch (error) {
    if (error instanceof IrlensError) return root.typeKey;
    throw error;
  }
}

function summary(root: Value): string {
  if (isDatabase(root)) return `${root.length} ${root.length === 1 ? 'workload' : 'workloads'}`;
  if (!(root instanceof Node)) return 'not a module';
  const form = isText(root) ? 'TVMScript' : root.schema && `TVM ${root.schema.release}`;
  return [form, contents(root)].filter(Boolean).join(', ');
}

export const handlers = {
  describe: ({ files }: Context) =>
    files.map(({ value }) => ({ summary: summary(value), isDatabase: isDatabase(value) })),
} satisfies Handlers;
