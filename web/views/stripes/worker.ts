import {
  type AxisIntervals,
  countStripes,
  IrlensError,
  StripeConfig,
  type StripeConfigInit,
  stripeIntervals,
} from 'irlens';
import type { Context, Handlers } from '../../worker/context.js';
import { type Field, FIELD_NAMES, type FieldTexts, isRequired } from './fields.js';

const MOST_DRAWN = 48;
const MOST_ROWS = 200;

export interface Counts {
  /** The first of `shapes` rows. */
  readonly rows: readonly { readonly shape: readonly number[]; readonly count: bigint }[];
  readonly shapes: number;
  readonly total: bigint;
}

export interface Tiling {
  readonly config: Record<Field, readonly number[]>;
  readonly axes: readonly AxisIntervals[];
  /** The library's message, when there are too many shapes to count. */
  readonly counts: Counts | string;
}

export interface StripeAnswer {
  readonly errors: Partial<FieldTexts>;
  readonly tiling?: Tiling;
}

function messageOf(error: unknown): string {
  if (error instanceof IrlensError) return error.message;
  throw error;
}

function counted(config: StripeConfig, slidingWindow: boolean): Counts | string {
  try {
    const rows = countStripes(config, { slidingWindow });
    return {
      rows: rows.slice(0, MOST_ROWS).map(({ shape, count }) => ({ shape, count: BigInt(count) })),
      shapes: rows.length,
      total: rows.reduce((sum, { count }) => sum + BigInt(count), 0n),
    };
  } catch (error) {
    return messageOf(error);
  }
}

/** Reads the form's fields. One that is empty is derived. */
function tile(_: Context, texts: FieldTexts, slidingWindow: boolean): StripeAnswer {
  const errors: Partial<FieldTexts> = {};
  const init: Partial<StripeConfigInit> = {};
  for (const field of FIELD_NAMES) {
    const words = texts[field].split(/[\s,×[\]()]+|(?<=\d)x/).filter((word) => word !== '');
    const bad = words.find((word) => Number.isNaN(Number(word)));
    if (/(^|[,[(])\s*,/.test(texts[field])) errors[field] = 'a number is missing before a comma';
    else if (bad !== undefined) errors[field] = `“${bad}” is not a number`;
    else if (words.length > 0) init[field] = words.map(Number);
    else if (isRequired(field)) errors[field] = `${field} needs a number for each axis`;
  }
  if (Object.keys(errors).length > 0) return { errors };

  try {
    const config = new StripeConfig(init as StripeConfigInit);
    const axes = stripeIntervals(config, { slidingWindow, limit: MOST_DRAWN });
    return { errors, tiling: { config, axes, counts: counted(config, slidingWindow) } };
  } catch (error) {
    const message = messageOf(error);
    const named = new RegExp(`\\b(${FIELD_NAMES.join('|')})\\b`).exec(message);
    return { errors: { [named?.[1] ?? 'shape']: message } };
  }
}

export const handlers = { tile } satisfies Handlers;
