# core.wasm, its glue core.js, and the glue's types core.d.ts.
file(GLOB_RECURSE binding_sources CONFIGURE_DEPENDS bindings/*.cc)
add_executable(core ${binding_sources})
target_include_directories(core PRIVATE bindings "${PROJECT_SOURCE_DIR}")
target_link_libraries(core PRIVATE irlens_api embind)
target_link_options(core PRIVATE
  --no-entry
  --emit-tsd=core.d.ts
  # conda-forge has no Binaryen of exactly the version that Emscripten expects.
  -Wno-version-check

  # One glue for every host. It is handed the Wasm bytes and starts synchronously; the Node glue
  # would add process handlers.
  -sMODULARIZE
  -sEXPORT_NAME=createCore
  -sENVIRONMENT=web
  -sWASM_ASYNC_COMPILATION=0
  -sINCOMING_MODULE_JS_API=wasmBinary
  -sFILESYSTEM=0

  # No eval, so that a strict content security policy is no obstacle.
  -sDYNAMIC_EXECUTION=0
  -sEMBIND_AOT

  # Out of memory, malloc returns null and operator new throws std::bad_alloc.
  -sALLOW_MEMORY_GROWTH
  -sMAXIMUM_MEMORY=4GB
  -sABORTING_MALLOC=0

  # With the stack first, an overflow traps instead of overwriting data.
  -sSTACK_SIZE=1MB
  -Wl,--stack-first

  -sEXPORTED_FUNCTIONS=_malloc,_free
  -sEXPORTED_RUNTIME_METHODS=HEAPU8,HEAPU32,stackSave,stackRestore)
