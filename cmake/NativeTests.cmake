# One GoogleTest program with every test under tests/cpp.
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS tests/cpp/*.cc)
add_executable(irlens_tests ${test_sources})
target_include_directories(irlens_tests PRIVATE tests/cpp "${PROJECT_SOURCE_DIR}")
target_compile_definitions(irlens_tests PRIVATE "IRLENS_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
target_link_libraries(irlens_tests PRIVATE irlens_api GTest::gmock GTest::gtest_main)

# conda-forge's GoogleTest needs the C++ runtime that lies beside it, which may be newer than the
# compiler's.
get_target_property(gtest_is_prebuilt GTest::gtest IMPORTED)
if(gtest_is_prebuilt)
  target_link_directories(irlens_tests PRIVATE "$<TARGET_FILE_DIR:GTest::gtest>")
endif()

enable_testing()
add_test(NAME irlens_tests COMMAND irlens_tests)
