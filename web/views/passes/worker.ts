import { compareTraces, type TraceOptions, tracePasses } from 'irlens';
import type { Run } from '../../protocol/messages.js';
import type { Context, Handlers } from '../../worker/context.js';
import { rememberParts, sourceOf } from '../../worker/read.js';

const optionsOf = ({ options, progress }: Context): TraceOptions => ({
  ...options,
  onProgress: ({ file, done, total }) => progress(`Reading ${file} (${done + 1} of ${total})`),
});

export const handlers = {
  async trace(context: Context, run: Run) {
    const { files, load } = sourceOf(run, context.reading);
    const trace = await tracePasses(files, load, optionsOf(context));
    rememberParts(run, trace.parts);
    return trace;
  },

  compare(context: Context, runs: readonly Run[]) {
    const [left, right] = runs.map((run) => sourceOf(run, context.reading));
    return compareTraces(left, right, optionsOf(context));
  },
} satisfies Handlers;
