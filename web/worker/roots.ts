// In the worker: the value that a text or an address starts from.
import { commonForm, diffView, Node, type Value } from 'irlens';
import type { Origin } from '../protocol/listing.js';
import type { Context } from './context.js';

/** Whether `value` is a node that was read from text. */
export function isText(value: Value): boolean {
  return value instanceof Node && value.schema?.family.hasSource === true;
}

/** The two files as they are compared: two releases, or JSON against text, both become text. */
export function formOf({ files, memo, progress }: Context) {
  return memo('commonForm', () => {
    progress('Comparing');
    return commonForm(files[0].value, files[1].value);
  });
}

export function comparedRoots(context: Context): Value[] {
  if (context.files.length < 2) return context.files.map(({ value }) => value);
  const { lhs, rhs } = formOf(context);
  return [lhs, rhs];
}

/** The one comparison of the two files, from which every view takes its partners and marks. */
export function viewOf(context: Context) {
  return context.memo('diffView', () => {
    const [lhs, rhs] = comparedRoots(context);
    context.progress('Comparing');
    return diffView(lhs, rhs, context.options);
  });
}

export function rootOf(context: Context, { side, converted }: Origin): Value {
  return converted ? comparedRoots(context)[side] : context.files[side].value;
}
