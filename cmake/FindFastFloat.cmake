include(HeaderLibrary)
irlens_find_header_library(FastFloat
  TARGET FastFloat::fast_float
  HEADER fast_float/fast_float.h
  VERSION_HEADER fast_float/float_common.h
  VERSION_MACROS FASTFLOAT_VERSION_MAJOR FASTFLOAT_VERSION_MINOR FASTFLOAT_VERSION_PATCH)
