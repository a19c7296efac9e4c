#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "families/tvm/script/print/translator.h"

namespace irlens::tir {

// From 0.26 a buffer is a variable of a BufferType. Before, it is a node that holds the same
// fields and a variable for its data.
struct Buffer {
  Buffer(const NodeReader& reader, Value buffer);

  Value node;
  Value fields;
  Value data;   // None from 0.26.
  Value scope;  // As stored.
  std::string_view scope_name;
  std::span<const Value> shape;
  std::span<const Value> strides;
  Value offset;
  Value layout;
};

bool IsBuffer(const NodeReader& reader, Value value);
std::string_view BufferHint(const NodeReader& reader, Value buffer);
// The member that is the buffer behind a scalar.
inline constexpr std::string_view kScalarStorage = "source";
// One element, which scripts treat as a mutable variable.
bool IsScalarBuffer(const NodeReader& reader, Value buffer);
// The buffer itself, even where its name stands for its one element.
SyntaxId BufferObject(Translator& t, Value buffer);

// `A[0:4, i]`, for an array of ranges.
SyntaxId Sliced(Translator& t, Value buffer, Value ranges);

// Each of these reads which variables are defined now, and declares those that it needs.

// `T.Buffer(...)` for a buffer that nothing defines.
SyntaxId FreeBuffer(Translator& t, Value buffer, size_t frame);
// `A: T.Buffer(...)`. The dimensions marked in `quoted` become strings.
SyntaxId BufferParameter(Translator& t, Value buffer, const std::vector<bool>& quoted);

// `A = T.alloc_buffer(...)`.
SyntaxId Allocation(Translator& t, Value buffer, Value annotations);

// Queues `T.preflattened_buffer(flat, ...)`: the shape that a parameter had, in 0.9 and 0.10.
void EmitPreflattenedBuffer(Translator& t, Value flat, Value buffer);
// Queues `A = T.sblock_alloc_buffer(...)`.
void EmitBlockBuffer(Translator& t, Value buffer);
// `x: T.int32 = value`: a scalar and its first store, which may be None.
SyntaxId ScalarDeclaration(Translator& t, Value buffer, Value store);

}  // namespace irlens::tir
