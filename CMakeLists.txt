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

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.cc)
add_library(irlens STATIC ${core_sources} "${embedded_source}")
target_include_directories(irlens PUBLIC src)
target_link_libraries(irlens PUBLIC dlpack::dlpack xxHash::xxhash FastFloat::fast_float)

if(EMSCRIPTEN)
  include(WasmModule)
elseif(IRLENS_FUZZ)
  include(Fuzzers)
else()
  include(NativeTests)
endif()
