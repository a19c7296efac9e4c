include(HeaderLibrary)
irlens_find_header_library(dlpack
  TARGET dlpack::dlpack
  HEADER dlpack/dlpack.h
  VERSION_HEADER dlpack/dlpack.h
  VERSION_MACROS DLPACK_MAJOR_VERSION DLPACK_MINOR_VERSION)
