include(HeaderLibrary)
irlens_find_header_library(xxHash
  TARGET xxHash::xxhash
  HEADER xxhash.h
  VERSION_HEADER xxhash.h
  VERSION_MACROS XXH_VERSION_MAJOR XXH_VERSION_MINOR XXH_VERSION_RELEASE)
