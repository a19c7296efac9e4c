import type { MainModule as GeneratedModule } from '../../build/wasm/core.js';

export type * from '../../build/wasm/core.js';

/** Emscripten declares these as `any`. The views are replaced whenever the heap grows. */
interface Runtime {
  readonly HEAPU8: Uint8Array<ArrayBuffer>;
  readonly HEAPU32: Uint32Array<ArrayBuffer>;
  stackSave(): number;
  stackRestore(pointer: number): void;
}

export type MainModule = Omit<GeneratedModule, keyof Runtime> & Runtime;

export default function createCore(options: {
  wasmBinary: ArrayBufferLike | ArrayBufferView;
}): MainModule;
