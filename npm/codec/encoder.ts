import { IrlensError, prefixed } from '../base/errors.js';
import { claimHeap } from '../base/memory.js';
import { Path } from '../base/path.js';
import type { Value } from '../base/value.js';
import { isNode, NOT_STORED, serialOf, simpleAddressOf, stateOf } from '../model/node.js';
import { stepInto } from '../model/paths.js';
import { commonReleases, type Releases } from '../model/schema.js';
import {
  canChange,
  collapsedEntries,
  rawSlotsOf,
  tagOfObject,
  unusableValue,
} from '../model/slots.js';
import { type Arena, arena } from '../wasm/arena.js';
import { type Bits, FALSE, hasChildren, isMapping, NONE, Tag, TRUE } from '../wasm/layout.js';
import { foreign, isMeaningless, takesAnything, withoutForeign } from './foreign.js';
import { addBigInt, addBlobObject, addNumber } from './scalars.js';
import { addString } from './strings.js';
import { containerOrigins } from './segment.js';

/** Marks a value whose children are still being stored. No real value has these bits. */
const OPEN: Bits = 3;

// Recording an object costs more than storing a small one twice, so only large or deep ones are
// recorded. That is enough to bound the work on shared values and to find every cycle.
const WORDS_WORTH_RECORDING = 128;
const DEPTH_WORTH_RECORDING = 64;
const STRINGS_BEFORE_SHARING = 8;

const BYTES_PER_FRAME = 128;
const BYTES_PER_SLOT = 24;

/** How much may stay cached in the arena before a call evicts it. */
const CACHE_MEBIBYTES = 16;

interface Frame {
  source: object;
  tag: Tag;
  slots: readonly Value[];
  next: number;
  /** Where the bits of its slots start on the stack. */
  base: number;
  arenaSize: number;
  recorded: boolean;
}

/** Copies JavaScript values into the arena. One call has one encoder, so identity carries over. */
export class Encoder {
  /** The releases that all nodes met so far belong to. */
  releases: Releases = null;
  /** Whether every shared container must be stored as one node. */
  keepsAllSharing = false;
  /** For recursiveEqual, the only algorithm that can take the result. */
  acceptsCycles = false;
  /** Stores what can change as an empty value of its type, which is enough to check a new node. */
  stubsVolatileParts = false;
  /** For save and recursiveEqual. It needs one of the first two switches. */
  readsIgnoredFields = false;
  #foreignNumbers: Map<unknown, number> | undefined;
  #backEdges: { parent: object; slot: number; target: object }[] | undefined;
  #recorded: Map<object, Bits> | undefined;
  #strings: Map<string, Bits> | undefined;
  #stringCount = 0;
  readonly #frames: Frame[] = [];
  /** The bits of the slots stored so far, for every open frame. It only grows. */
  readonly #stack: Bits[] = [];
  #top = 0;

  constructor(readonly arena: Arena) {}

  encode(root: unknown): Bits {
    const frames = this.#frames;
    const stack = this.#stack;
    try {
      let bits = this.#enter(root);
      while (frames.length > 0) {
        if (bits !== OPEN) stack[this.#top++] = bits;
        const frame = frames[frames.length - 1];
        bits =
          frame.next < frame.slots.length
            ? this.#enter(frame.slots[frame.next++])
            : this.#leave(frame);
      }
      if (this.#backEdges !== undefined) this.#closeCycles();
      return bits;
    } catch (error) {
      throw error instanceof IrlensError ? this.#placed(error, root) : error;
    }
  }

  #enter(value: unknown): Bits {
    if (typeof value === 'number') return addNumber(this.arena, value);
    if (typeof value === 'string') return this.#encodeString(value);
    if (value === null || value === undefined) return NONE;
    if (this.acceptsCycles && isMeaningless(value) && this.#isInIgnoredField()) {
      return this.#encodeByIdentity(value);
    }
    if (typeof value === 'object') return this.#enterObject(value);
    if (typeof value === 'boolean') return value ? TRUE : FALSE;
    if (typeof value === 'bigint') return addBigInt(this.arena, value);
    throw unusableValue(value);
  }

  /** Stored nodes may have None where they hold something foreign, so none of them will do. */
  get #rereadsNodes(): boolean {
    return this.readsIgnoredFields && foreign.isInUse;
  }

  #isInIgnoredField(): boolean {
    const frame = this.#frames.findLast(({ source }) => isNode(source));
    return isNode(frame?.source) && takesAnything(stateOf(frame.source).type, frame.next - 1);
  }

  #encodeByIdentity(value: unknown): Bits {
    const numbers = (this.#foreignNumbers ??= new Map<unknown, number>());
    if (!numbers.has(value)) numbers.set(value, numbers.size);
    // No real value is an empty big int followed by a number.
    const parts = [this.arena.addBlob(Tag.BigInt, 0), this.#enter(numbers.get(value))];
    return this.arena.addContainer(Tag.Array, parts, 0, parts.length);
  }

  #encodeString(text: string): Bits {
    if (this.#stringCount++ < STRINGS_BEFORE_SHARING) return addString(this.arena, text);
    const strings = (this.#strings ??= new Map<string, Bits>());
    let bits = strings.get(text);
    if (bits === undefined) strings.set(text, (bits = addString(this.arena, text)));
    return bits;
  }

  #enterObject(value: object): Bits {
    const address = isNode(value) && !this.#rereadsNodes ? simpleAddressOf(value) : NOT_STORED;
    if (address !== NOT_STORED) return address;
    const tag = tagOfObject(value);
    const stored = this.#alreadyStored(value, tag);
    if (stored !== undefined) return stored;
    if (this.stubsVolatileParts && this.#frames.length > 0 && canChange(value, tag))
      return this.#stub(value, tag);
    if (!hasChildren(tag)) {
      const bits = addBlobObject(this.arena, tag, value);
      if (tag !== Tag.Float) this.#record(value, bits);
      return bits;
    }
    const frames = this.#frames;
    const parent = frames.length > 0 ? frames[frames.length - 1] : undefined;
    const isKey = parent !== undefined && isMapping(parent.tag) && parent.next % 2 === 1;
    const recorded =
      isKey ||
      this.keepsAllSharing ||
      this.acceptsCycles ||
      frames.length >= DEPTH_WORTH_RECORDING ||
      (isNode(value) && stateOf(value).isVolatile);
    if (recorded) this.#record(value, OPEN);
    let slots = rawSlotsOf(value, tag);
    if (foreign.isInUse && !this.readsIgnoredFields && isNode(value)) {
      slots = withoutForeign(stateOf(value).type, slots);
    }
    claimHeap(BYTES_PER_FRAME + BYTES_PER_SLOT * slots.length);
    const base = this.#top;
    frames.push({ source: value, tag, slots, next: 0, base, arenaSize: this.arena.size, recorded });
    return OPEN;
  }

  #alreadyStored(value: object, tag: Tag): Bits | undefined {
    if (isNode(value)) {
      const state = stateOf(value);
      if (state.releases !== this.releases) {
        this.releases = commonReleases(this.releases, state.releases);
      }
      if (state.segment !== undefined) return state.segment.locate(this.arena, state.address);
      if (!state.isVolatile && !this.#rereadsNodes) {
        return state.lease?.live ? state.address : undefined;
      }
    } else if (hasChildren(tag)) {
      const origin = containerOrigins.get(value);
      if (origin !== undefined) {
        this.releases = commonReleases(this.releases, origin.segment.releases);
        return origin.segment.locate(this.arena, origin.address);
      }
    }
    const bits = this.#recorded?.get(value);
    if (bits !== OPEN) return bits;
    if (this.acceptsCycles) {
      const { source, next } = this.#frames[this.#frames.length - 1];
      (this.#backEdges ??= []).push({ parent: source, slot: next - 1, target: value });
      // A placeholder until `#closeCycles`. Each is a new array, so two map keys cannot merge.
      return this.arena.addContainer(Tag.Array, [], 0, 0);
    }
    throw new IrlensError('cycle', 'the value contains itself; only recursiveEqual accepts cycles');
  }

  #closeCycles(): void {
    for (const { parent, slot, target } of this.#backEdges?.splice(0) ?? []) {
      const position = collapsedEntries.get(parent)?.kept.indexOf(slot) ?? slot;
      if (position < 0) continue;
      this.arena.setSlot(
        this.#recorded?.get(parent) ?? NONE,
        position,
        this.#recorded?.get(target) ?? NONE,
      );
    }
  }

  #stub(value: object, tag: Tag): Bits {
    if (isNode(value)) {
      const { header, fields } = stateOf(value).type;
      return this.arena.addObject(
        header,
        fields.map(() => NONE),
        0,
        fields.length,
      );
    }
    if (hasChildren(tag)) return this.arena.addContainer(tag, [], 0, 0);
    return addBlobObject(this.arena, tag, tag === Tag.Bytes ? new Uint8Array() : new Int8Array());
  }

  #leave(frame: Frame): Bits {
    const { arena } = this;
    const { source, tag, base } = frame;
    const stack = this.#stack;
    let bits: Bits;
    if (isNode(source)) {
      const state = stateOf(source);
      bits = arena.addObject(state.type.header, stack, base, this.#top);
      if (state.type.hasIdentity) arena.noteOrigin(bits >>> 2, serialOf(source));
      if (!state.isVolatile && !this.#rereadsNodes) {
        state.address = bits;
        state.lease = arena.keep();
      }
    } else {
      if (isMapping(tag) && !this.stubsVolatileParts) this.#collapseRepeatedKeys(frame);
      bits = arena.addContainer(tag, stack, base, this.#top);
    }
    if (
      frame.recorded ||
      (tag !== Tag.Object && arena.size - frame.arenaSize > WORDS_WORTH_RECORDING)
    ) {
      this.#record(source, bits);
    }
    this.#top = base;
    this.#frames.pop();
    return bits;
  }

  /** Keys that JavaScript tells apart, such as 1 and 1n, can be one key in the IR. */
  #collapseRepeatedKeys({ source, slots, base }: Frame): void {
    let mayRepeat = false;
    for (let i = 0; i < slots.length && !mayRepeat; i += 2) {
      mayRepeat = typeof slots[i] !== 'string' && typeof slots[i] !== 'number';
    }
    if (!mayRepeat) return;
    const { runtime } = this.arena;
    const stack = this.#stack;
    const all = this.arena.addContainer(Tag.Array, stack, base, this.#top);
    const kept = runtime.json<number[]>(runtime.core.distinctEntries(all));
    if (kept.length === slots.length) {
      collapsedEntries.delete(source);
      return;
    }
    collapsedEntries.set(source, { slotCount: slots.length, kept });
    const bits = stack.slice(base, this.#top);
    this.#top = base;
    for (const slot of kept) stack[this.#top++] = bits[slot];
  }

  #record(value: object, bits: Bits): void {
    (this.#recorded ??= new Map()).set(value, bits);
  }

  #placed(error: IrlensError, root: unknown): IrlensError {
    const advice = this.#adviceOn(error);
    const frames = this.#frames.splice(0);
    this.#top = 0;
    if (['schema-mismatch', 'limit', 'out-of-memory'].includes(error.code)) return error;
    // The encoder may go round a cycle several times before it notices. Report the first lap.
    const passed = new Set<object>();
    const lap = frames.findIndex(({ source }) => passed.size === passed.add(source).size);
    const way = lap < 0 ? frames : frames.slice(0, lap);
    const last = way.at(-1);
    const path = new Path(
      way.map(({ source, slots, next }) => stepInto(source, slots, next - 1)),
      last ? last.slots[last.next - 1] : (root as Value),
    );
    const advised = advice ? new IrlensError(error.code, `${error.message}; ${advice}`) : error;
    return prefixed(advised, path.toShortString(), path);
  }

  #adviceOn({ code }: IrlensError): string | undefined {
    if (code !== 'bad-value' && code !== 'cycle') return undefined;
    if (this.#isInIgnoredField()) {
      return this.readsIgnoredFields
        ? 'an ignored field cannot be saved with that in it, so first replace it with null or plain data'
        : undefined;
    }
    const frame = this.#frames.at(-1);
    if (code === 'cycle' || !frame || !isMeaningless(frame.slots[frame.next - 1])) return undefined;
    return "use plain data or a node from defineNode, or keep it in a field whose role is 'ignore'";
  }
}

function isResident(value: unknown): boolean {
  if (!isNode(value)) return false;
  if (simpleAddressOf(value) !== NOT_STORED) return true;
  const { segment, lease } = stateOf(value);
  return segment?.isResident ?? lease?.live ?? false;
}

/** Runs one call of the library on `subjects`, which `work` encodes. */
export function withEncoder<T>(subjects: readonly unknown[], work: (encoder: Encoder) => T): T {
  const cache = arena();
  if (subjects.length === 0 || !subjects.every(isResident)) cache.trim(CACHE_MEBIBYTES);
  return cache.run(() => work(new Encoder(cache)));
}
