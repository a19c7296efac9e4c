cmake_minimum_required(VERSION 3.24)
project(irlens LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")

option(IRLENS_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(IRLENS_FUZZ "Build the libFuzzer targets in place of the tests; needs Clang" OFF)

if(EMSCRIPTEN)
  add_compile_options(-fwasm-exceptions -msimd128)
  add_link_options(-fwasm-exceptions -msimd128)
elseif(IRLENS_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()
if(IRLENS_FUZZ)
  # These three checks slow the build by a fifth, and ASan sees the faults that they do.
  add_compile_options(-fsanitize=fuzzer-no-link -fno-sanitize=vptr,function,object-size)
endif()

include(Ccache)
include(Dependencies)

# After the dependencies, so that one built from source keeps its own warning level.
add_compile_options(-Wall -Wextra)

file(GLOB_RECURSE embedded_files CONFIGURE_DEPENDS src/families/tvm/*.json)
set(embedded_source "${PROJECT_BINARY_DIR}/generated/embedded_files.cc")
add_custom_command(
  OUTPUT "${embedded_source}"
  COMMAND "${CMAKE_COMMAND}" "-DBASE_DIR=${PROJECT_SOURCE_DIR}/src/families/tvm" "-DFILES=${embedded_files}"
          "-DOUTPUT=${embedded_source}" -P "${PROJECT_SOURCE_DIR}/cmake/EmbedFiles.cmake"
  DEPENDS ${embedded_files} cmake/EmbedFiles.cmake
  COMMENT "Embedding the JSON files of src/families/tvm"
  VERBATIM)

# One library for a folder of src/, which may use only the folders that are listed after it.
# scripts/lib/include-layers.mjs reads these lines, and holds every #include to them.
function(irlens_folder folder)
  string(REPLACE "/" "_" target "irlens_${folder}")
  list(TRANSFORM ARGN REPLACE "/" "_" OUTPUT_VARIABLE used)
  list(TRANSFORM used PREPEND irlens_)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "src/${folder}/*.cc")
  add_library(${target} STATIC ${sources})
  target_link_libraries(${target} PUBLIC ${used})
endfunction()

irlens_folder(graph)
irlens_folder(structural graph)
irlens_folder(json graph)
irlens_folder(family structural json)
irlens_folder(diff family)
irlens_folder(analysis family)
irlens_folder(report diff)
irlens_folder(families/mlir family)
irlens_folder(families/own family)
irlens_folder(families/tvm family)
irlens_folder(api report analysis families/mlir families/own families/tvm)

target_include_directories(irlens_graph PUBLIC src)
target_link_libraries(irlens_graph PUBLIC dlpack::dlpack xxHash::xxhash FastFloat::fast_float)
target_sources(irlens_families_tvm PRIVATE "${embedded_source}")

if(EMSCRIPTEN)
  include(WasmModule)
elseif(IRLENS_FUZZ)
  include(Fuzzers)
else()
  include(NativeTests)
endif()
