#pragma once

#include <dlpack/dlpack.h>

#include <string>
#include <string_view>

#include "graph/schema.h"

// A graph holds every data type under DLPack's code. Older builds had other codes and names for
// bool and the narrow floats, which show in their files and hashes.

namespace irlens {

DLDataType FromStoredDataType(const Schema& schema, DLDataType stored);
DLDataType ToStoredDataType(const Schema& schema, DLDataType dtype);

DLDataType ParseStoredDataType(const Schema& schema, std::string_view name);
std::string StoredDataTypeName(const Schema& schema, DLDataType dtype);

}  // namespace irlens
