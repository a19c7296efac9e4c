# One libFuzzer program, fuzz_NAME, for each tests/fuzz/targets/NAME.cc.
file(GLOB support_sources CONFIGURE_DEPENDS tests/fuzz/support/*.cc)
add_library(fuzz_support OBJECT ${support_sources})
target_include_directories(fuzz_support PUBLIC tests/fuzz)
target_link_libraries(fuzz_support PUBLIC irlens_api)
# Only the product's coverage should guide the search.
target_compile_options(fuzz_support PUBLIC -fno-sanitize=fuzzer-no-link)
# Before Clang 18, ASan fails at random to start a position-independent program on recent kernels.
target_link_options(fuzz_support PUBLIC -fsanitize=fuzzer -no-pie)

file(GLOB target_sources CONFIGURE_DEPENDS tests/fuzz/targets/*.cc)
foreach(source IN LISTS target_sources)
  get_filename_component(name "${source}" NAME_WE)
  add_executable(fuzz_${name} "${source}")
  target_link_libraries(fuzz_${name} PRIVATE fuzz_support)
endforeach()
