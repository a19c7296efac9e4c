// What `#core` resolves to: the Emscripten glue, started synchronously.
import startGlue from '../../build/wasm/core.js';

export default function createCore({ wasmBinary }) {
  // Some Emscripten 4 releases return a promise even for a synchronous start. All of them turn
  // their argument into the module.
  const core = { wasmBinary };
  startGlue(core);
  return core;
}
