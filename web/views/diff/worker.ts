import type { Context, Handlers } from '../../worker/context.js';

export const handlers = {
  names: ({ files }: Context) => files.map(({ name }) => name),
} satisfies Handlers;
