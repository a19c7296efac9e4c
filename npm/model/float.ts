import { badArgument } from '../base/errors.js';

const { isSafeInteger } = Number;

/** A float whose value is whole, and which as a plain number would be an int. */
export class Float {
  constructor(readonly value: number) {
    if (typeof value !== 'number') throw badArgument('a float', 'a number', value);
    Object.freeze(this);
  }

  valueOf(): number {
    return this.value;
  }

  toString(): string {
    if (isIntNumber(this.value)) return `${this.value}.0`;
    return Object.is(this.value, -0) ? '-0.0' : String(this.value);
  }

  toJSON(): number {
    return this.value;
  }
}

/** Marks a number as a float: `float(1)` is 1.0, where `1` is an int. */
export function float(value: number | Float): Float {
  return value instanceof Float ? value : new Float(value);
}

export function isIntNumber(value: number): boolean {
  return isSafeInteger(value) && (value !== 0 || 1 / value > 0);
}
