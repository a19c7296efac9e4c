// Which passes ran inside which.
import type { Stage } from './stages.js';

export const depthOf = (stage: Stage | undefined): number => stage?.depth ?? 0;

/** For each stage, the index of the output of the pass around it; none if that pass never ended. */
export function enclosingStages(stages: readonly Stage[]): (number | undefined)[] {
  const enclosing = new Array<number | undefined>(stages.length);
  const open: (number | undefined)[] = [];
  for (let i = stages.length - 1; i >= 0; i--) {
    const depth = depthOf(stages[i]);
    enclosing[i] = open[depth - 1];
    open.length = depth;
    if (!stages[i].before) open.push(i);
  }
  return enclosing;
}

/** In a log of inputs and outputs, what lies between the two headers of a pass is inside it. */
export function nestByHeaders(stages: readonly Stage[]): readonly Stage[] {
  if (stages.some(({ depth }) => depth !== undefined)) return stages;
  const rises = stages.map(() => 0);
  const begun: number[] = [];
  const waiting = new Map<string, number>();
  for (const [i, { pass, before }] of stages.entries()) {
    if (before) {
      begun.push(i);
      waiting.set(pass, (waiting.get(pass) ?? 0) + 1);
    } else if (waiting.get(pass)) {
      // Passes that printed no output are closed with it.
      for (let start = begun.pop()!; ; start = begun.pop()!) {
        waiting.set(stages[start].pass, waiting.get(stages[start].pass)! - 1);
        if (stages[start].pass !== pass) continue;
        rises[start + 1]++;
        rises[i]--;
        break;
      }
    }
  }
  let depth = 0;
  return stages.map((stage, i) => ({ ...stage, depth: (depth += rises[i]) }));
}

/** A pass with both its dumps, and their fingerprints. */
interface Call {
  readonly stages: readonly [Stage, Stage];
  readonly input: string;
  readonly output: string;
}

/**
 * For each call, the index of the first call that is not inside it. Calls are in order of entry, so
 * the next one is inside if it does not start from this one's output, and a later one does.
 */
function endsOf(calls: readonly Call[]): number[] {
  const firstSeen = new Map<string, number>();
  for (const [i, { input, output }] of calls.entries()) {
    for (const dump of [input, output]) if (!firstSeen.has(dump)) firstSeen.set(dump, i);
  }
  const ends = calls.map((_, i) => i + 1);
  // One pass run twice on one input, as the filters that part host from device are.
  const isFork = (a: Call, b: Call) => a.stages[0].pass === b.stages[0].pass && a.input === b.input;

  const endOfWork = (i: number): number | undefined => {
    const [call, next] = [calls[i], calls[i + 1]];
    // A compiler that goes back to an earlier module has not entered a pass.
    if (next.input !== call.input && firstSeen.get(next.input)! <= i) return undefined;
    for (let inner = i + 1; inner < calls.length; inner = ends[inner]) {
      if (inner > i + 1 && isFork(call, calls[inner])) return undefined;
      if (calls[inner].output === call.output) return ends[inner];
      if (calls[ends[inner]]?.input !== call.output) continue;
      return isFork(call, next) ? undefined : ends[inner];
    }
    return undefined;
  };
  /** The calls from `first` on are inside too, if the pass threw away what they made. */
  const endOfTrial = (i: number, first: number): number | undefined => {
    if (first === calls.length || calls[first].input === calls[first].output) return undefined;
    for (let inner = first; ends[inner] < calls.length; inner = ends[inner]) {
      const [last, next] = [calls[inner], calls[ends[inner]]];
      if (next.input === last.output) continue;
      // Nothing goes on from its output, unless another pass first makes the same again.
      const mention = calls.find(
        ({ input, output }, at) => at >= ends[inner] && [input, output].includes(last.output),
      );
      const isDropped = mention?.input !== last.output;
      const isTrial = next.input === calls[i].output && isDropped && !isFork(last, next);
      return isTrial ? ends[inner] : undefined;
    }
    return undefined;
  };
  for (let i = calls.length - 2; i >= 0; i--) {
    const [{ input, output }, next] = [calls[i], calls[i + 1]];
    const end = next.input !== output ? endOfWork(i) : input === output ? i + 1 : undefined;
    if (end !== undefined) ends[i] = endOfTrial(i, end) ?? end;
  }
  return ends;
}

/**
 * TileLang's tracer saves each pass's input and output under the number that it drew on entry, and
 * no depth. This puts such stages in the order of time, with depths. Others stay as they are.
 */
export async function nestByContent(
  stages: readonly Stage[],
  fingerprintOf: (stage: Stage) => Promise<string>,
): Promise<readonly Stage[]> {
  const stemOf = ({ files }: Stage) => files[0]?.replace(/[-_.](before|after)\.[^/]*$/i, '');
  const pairs: [Stage, Stage][] = [];
  for (let i = 0; i < stages.length; i++) {
    const [stage, next] = [stages[i], stages.at(i + 1)];
    if (!stage.before || stage.depth !== undefined) return stages;
    // The output of code generation is no IR, so its input stands alone.
    const isPair = next?.before === false && stemOf(next) === stemOf(stage);
    pairs.push([stage, isPair ? stages[++i] : stage]);
  }
  if (pairs.every(([input, output]) => input === output)) return stages;
  const calls: Call[] = [];
  for (const pair of pairs) {
    calls.push({
      stages: pair,
      input: await fingerprintOf(pair[0]),
      output: await fingerprintOf(pair[1]),
    });
  }
  const ends = endsOf(calls);
  const ordered: Stage[] = [];
  const running: number[] = [];
  const add = (stage: Stage) => ordered.push({ ...stage, depth: running.length });
  for (const [i, [input]] of pairs.entries()) {
    add(input);
    running.push(i);
    while (running.length > 0 && ends[running.at(-1)!] <= i + 1) {
      const [, output] = pairs[running.pop()!];
      if (!output.before) add(output);
    }
  }
  return ordered;
}
