// The core plans an operation and returns; the callbacks then run with no C++ frame below them.

import type { ErrorCode } from '../../base/errors.js';
import { withEncoder } from '../../codec/encoder.js';
import type { Node } from '../../model/node.js';
import { runtime } from '../../wasm/runtime.js';
import { errorInMessage, type NamedMessage, Table } from './table.js';
import { fieldOf, makeItem, rebuild } from './tuples.js';

/** As in bindings/nested.cc. */
export enum Operation {
  ForEachLeaf,
  Equal,
  MapTo,
  MapToByType,
  Fold,
  Combine,
  Map,
  Decompose,
  Transform,
}

/** As in bindings/nested_plan.h. */
const enum Step {
  Call,
  List,
  Join,
  Field,
  Item,
  Rebuild,
}

type Report =
  { result: number } | { code: ErrorCode; message: string; which: number; path: number[] };

type Callback = (...args: unknown[]) => unknown;

/** From a callback, ends the operation with the result null. */
export const STOP = Symbol('stop');

function plan(operation: Operation, root: Node | null, messages: readonly NamedMessage[]) {
  const { values, words } = new Table(root, messages);
  const rt = runtime();
  const report = withEncoder([root], (encoder) => {
    const table = new Uint8Array(Uint32Array.from(words).buffer);
    return rt.json<Report>(
      rt.core.planNested(operation, encoder.encode(root), encoder.encode(table)),
    );
  });
  if ('code' in report) {
    throw errorInMessage(report.code, messages[report.which], report.path, report.message);
  }
  const steps = rt.takeOutput((bytes) => new Uint32Array(bytes.slice().buffer));
  return { values, steps, result: report.result };
}

export function perform(
  operation: Operation,
  root: Node | null,
  messages: readonly NamedMessage[],
  call: Callback,
  join?: Callback,
): unknown {
  const { values, steps, result } = plan(operation, root, messages);
  for (let at = 0; at < steps.length;) {
    const step = steps[at] as Step;
    const start = at + 2;
    at = start + steps[at + 1];
    if (step === Step.Field || step === Step.Item) {
      const get = step === Step.Field ? fieldOf : makeItem;
      values.push(get(values[steps[start]] as Node, steps[start + 1]));
      continue;
    }
    const operands: unknown[] = [];
    for (let i = start; i < at; i++) operands.push(values[steps[i]]);
    if (step === Step.Call) {
      const value = call(...operands);
      if (value === STOP) return null;
      values.push(value);
    } else if (step === Step.Rebuild) {
      const [node, ...before] = operands as Node[];
      const after = before.splice(before.length / 2);
      values.push(rebuild(node, before, after));
    } else {
      values.push(step === Step.Join ? join?.(operands) : operands);
    }
  }
  return values[result];
}
