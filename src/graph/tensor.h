#pragma once

#include <dlpack/dlpack.h>

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "graph/graph.h"

// A tensor's blob holds its dtype (4 bytes), its rank (4), its shape (8 each), then its elements,
// compact and in row-major order. Elements narrower than a byte are packed, low bits first.

namespace irlens {

struct TensorView {
  DLDataType dtype;
  std::vector<int64_t> shape;
  std::string_view data;
};

TensorView TensorOf(const Graph& graph, Value tensor);

// The bytes before the elements: equal just when dtype and shape are.
std::string_view TensorPreamble(const Graph& graph, Value tensor);

// The dimensions of an ffi.Shape.
std::vector<int64_t> ShapeOf(const Graph& graph, Value shape);

// Refuses negative dimensions, and counts that no memory could hold.
uint64_t ElementCount(std::span<const int64_t> shape);

uint64_t PackedByteCount(DLDataType dtype, uint64_t element_count);

// Stores `data`, cut or padded with zeros to `byte_count`.
Value AddTensorBytes(Graph& graph, DLDataType dtype, std::span<const int64_t> shape,
                     std::string_view data, uint64_t byte_count);

// Refuses a view that reaches outside a buffer of `buffer_size` bytes. It reads no data.
void CheckView(const DLTensor& tensor, uint64_t buffer_size);

// Steps through the elements of a checked view in row-major order.
class ElementCursor {
 public:
  explicit ElementCursor(const DLTensor& tensor);

  // Where the current element starts, in bits from `tensor.data`.
  uint64_t bit() const { return bit_; }
  void Advance();

 private:
  DLTensor tensor_;
  uint64_t element_bits_;
  uint64_t bit_;
  std::vector<int64_t> index_;
};

// Stores a compact copy of a view into the `buffer_size` bytes at `tensor.data`. The bits after
// the last packed element become zeros.
Value AddTensor(Graph& graph, const DLTensor& tensor, size_t buffer_size);

}  // namespace irlens
