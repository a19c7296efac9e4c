#pragma once

#include <dlpack/dlpack.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "graph/graph.h"
#include "graph/path.h"

namespace irlens {

// A few words with the type and, where it is short, the value: `int64 2`, `ir.Var "x"`.
std::string Describe(const Graph& graph, Value value);

// "float32", or "void" for the type that has no name.
std::string ShownTypeName(DLDataType dtype);

// "[2, 3]".
std::string FormatDimensions(std::span<const int64_t> dimensions);

// The steps of `path`, which starts at `from`, as in `bindings[3].var`.
std::string FormatPathEnd(const Graph& graph, Value from, const Path& path);

// What people call a variable, operator or the like.
std::optional<std::string_view> NameOf(const Graph& graph, Value value);

// The data type that `value` is, or that it wraps as its only child.
std::optional<DLDataType> ScalarTypeOf(const Graph& graph, Value value);

}  // namespace irlens
