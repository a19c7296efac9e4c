# What the find modules of header-only libraries share. The libraries' own package files are of no
# use to the Wasm build: they insist on the host's pointer size, or link a native binary.
include_guard()
include(FindPackageHandleStandardArgs)

function(irlens_add_header_library target include_dir)
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE "${include_dir}")
endfunction()

# Finds HEADER, and reads the version from the macros VERSION_MACROS of VERSION_HEADER.
function(irlens_find_header_library package)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "TARGET;HEADER;VERSION_HEADER" "VERSION_MACROS")
  if(EMSCRIPTEN)
    # Only prefixes that were asked for: /usr/include would bring the host's libc along.
    set(scope NO_CMAKE_FIND_ROOT_PATH NO_CMAKE_SYSTEM_PATH NO_SYSTEM_ENVIRONMENT_PATH)
  endif()
  find_path(${package}_INCLUDE_DIR "${arg_HEADER}" ${scope} NO_CACHE)

  set(version 0)
  if(EXISTS "${${package}_INCLUDE_DIR}/${arg_VERSION_HEADER}")
    file(READ "${${package}_INCLUDE_DIR}/${arg_VERSION_HEADER}" text)
    set(parts)
    foreach(macro IN LISTS arg_VERSION_MACROS)
      if(text MATCHES "#define +${macro} +([0-9]+)")
        list(APPEND parts "${CMAKE_MATCH_1}")
      else()
        list(APPEND parts 0)
      endif()
    endforeach()
    list(JOIN parts . version)
  endif()

  find_package_handle_standard_args(${package} REQUIRED_VARS ${package}_INCLUDE_DIR
                                    VERSION_VAR version)
  if(${package}_FOUND)
    irlens_add_header_library(${arg_TARGET} "${${package}_INCLUDE_DIR}")
  endif()
  set(${package}_FOUND "${${package}_FOUND}" PARENT_SCOPE)
endfunction()
