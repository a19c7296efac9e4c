#pragma once

#include <string>

#include "api/workspace.h"
#include "families/tvm/tuple_reader.h"

namespace irlens {

// What JavaScript needs to know about types, schemas and families, as JSON.

std::string DescribeType(const Type& type);
std::string DescribeSchema(const Workspace& workspace, const Schema& schema);
// Where a type keeps the parts that TupleReader reads, and the ids of its schema's types for them.
std::string DescribeTupleParts(const Workspace& workspace, const Type& type);

}  // namespace irlens
