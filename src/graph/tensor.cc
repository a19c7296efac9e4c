#include "graph/tensor.h"

#include <algorithm>

#include "graph/dtype.h"
#include "graph/error.h"
#include "graph/text.h"

namespace irlens {
namespace {

constexpr size_t kShapeOffset = 8;
// Times the widest element (2^23 bits), this still fits in 63 bits.
constexpr uint64_t kMaxElements = uint64_t{1} << 39;

std::vector<int64_t> ReadDimensions(std::string_view bytes) {
  std::vector<int64_t> dimensions(bytes.size() / sizeof(int64_t));
  std::ranges::copy(bytes, reinterpret_cast<char*>(dimensions.data()));
  return dimensions;
}

size_t PreambleSize(size_t rank) { return kShapeOffset + (rank * sizeof(int64_t)); }

uint64_t ElementBits(DLDataType dtype) {
  if (dtype.bits == 0 || static_cast<int16_t>(dtype.lanes) <= 0) {
    throw Error(errc::kBadTensor, "a tensor's data type must have a fixed, non-zero size");
  }
  return uint64_t{dtype.bits} * dtype.lanes;
}

bool IsCompact(std::span<const int64_t> shape, const int64_t* strides) {
  if (strides == nullptr) return true;
  int64_t expected = 1;
  for (size_t axis = shape.size(); axis-- > 0;) {
    if (shape[axis] != 1 && strides[axis] != expected) return false;
    expected *= shape[axis];
  }
  return true;
}

// Requires a view that is not empty.
void CheckInsideBuffer(const DLTensor& tensor, uint64_t count, size_t buffer_size) {
  // Doubles cannot overflow here, and are exact for any view that does fit.
  double lowest = 0;
  double highest = tensor.strides == nullptr ? static_cast<double>(count - 1) : 0;
  for (int axis = 0; tensor.strides != nullptr && axis < tensor.ndim; ++axis) {
    const double reach =
        static_cast<double>(tensor.shape[axis] - 1) * static_cast<double>(tensor.strides[axis]);
    (reach < 0 ? lowest : highest) += reach;
  }
  const double element_bytes = static_cast<double>(ElementBits(tensor.dtype)) / 8;
  const auto offset = static_cast<double>(tensor.byte_offset);
  if (offset + (lowest * element_bytes) < 0 ||
      offset + ((highest + 1) * element_bytes) > static_cast<double>(buffer_size)) {
    throw Error(errc::kBadTensor, Concat("the tensor's shape, strides and offset reach outside its "
                                         "buffer of ",
                                         Count(buffer_size, "byte")));
  }
}

// `out` starts as zeros.
void CopyBits(const char* in, uint64_t from, char* out, uint64_t to, uint64_t count) {
  if ((from | to | count) % 8 == 0) {
    std::memcpy(out + (to / 8), in + (from / 8), static_cast<size_t>(count / 8));
    return;
  }
  for (; count > 0; --count, ++from, ++to) {
    const int bit = (static_cast<unsigned char>(in[from / 8]) >> (from % 8)) & 1;
    out[to / 8] = static_cast<char>(out[to / 8] | (bit << (to % 8)));
  }
}

void Gather(const DLTensor& tensor, uint64_t count, char* out) {
  const uint64_t bits = ElementBits(tensor.dtype);
  std::vector<int64_t> index(static_cast<size_t>(tensor.ndim));
  // In elements. It wraps below zero for negative strides, and back once the offset is added.
  uint64_t source = 0;
  for (uint64_t i = 0; i < count; ++i) {
    CopyBits(static_cast<const char*>(tensor.data), (tensor.byte_offset * 8) + (source * bits), out,
             i * bits, bits);
    for (size_t axis = index.size(); axis-- > 0;) {
      const auto stride = static_cast<uint64_t>(tensor.strides[axis]);
      source += stride;
      if (++index[axis] < tensor.shape[axis]) break;
      source -= stride * static_cast<uint64_t>(index[axis]);
      index[axis] = 0;
    }
  }
}

}  // namespace

std::string_view TensorPreamble(const Graph& graph, Value tensor) {
  const std::string_view bytes = graph.BytesOf(tensor);
  return bytes.substr(0, PreambleSize(LoadUnaligned<uint32_t>(&bytes[4])));
}

TensorView TensorOf(const Graph& graph, Value tensor) {
  const std::string_view preamble = TensorPreamble(graph, tensor);
  return {graph.BlobAs<DLDataType>(tensor), ReadDimensions(preamble.substr(kShapeOffset)),
          graph.BytesOf(tensor).substr(preamble.size())};
}

std::vector<int64_t> ShapeOf(const Graph& graph, Value shape) {
  return ReadDimensions(graph.BytesOf(shape));
}

uint64_t ElementCount(std::span<const int64_t> shape) {
  if (std::ranges::any_of(shape, [](int64_t size) { return size < 0; })) {
    throw Error(errc::kBadTensor, "the tensor has a negative dimension");
  }
  if (std::ranges::find(shape, 0) != shape.end()) return 0;
  uint64_t count = 1;
  for (const int64_t size : shape) {
    if (static_cast<uint64_t>(size) > kMaxElements / count) {
      throw Error(errc::kBadTensor, "the tensor's shape has more elements than memory can hold");
    }
    count *= static_cast<uint64_t>(size);
  }
  return count;
}

uint64_t PackedByteCount(DLDataType dtype, uint64_t element_count) {
  return ((element_count * ElementBits(dtype)) + 7) / 8;
}

Value AddTensorBytes(Graph& graph, DLDataType dtype, std::span<const int64_t> shape,
                     std::string_view data, uint64_t byte_count) {
  const Value tensor = graph.AddZeroedBlob(Tag::kTensor, PreambleSize(shape.size()) + byte_count);
  char* out = graph.MutableBytesOf(tensor);
  const auto rank = static_cast<uint32_t>(shape.size());
  std::memcpy(out, &dtype, sizeof(dtype));
  std::memcpy(out + sizeof(dtype), &rank, sizeof(rank));
  out = std::copy_n(reinterpret_cast<const char*>(shape.data()), shape.size_bytes(),
                    out + kShapeOffset);
  std::ranges::copy(data.substr(0, static_cast<size_t>(byte_count)), out);
  return tensor;
}

Value AddTensor(Graph& graph, const DLTensor& tensor, size_t buffer_size) {
  const std::span<const int64_t> shape(tensor.shape, static_cast<size_t>(tensor.ndim));
  const uint64_t count = ElementCount(shape);
  const uint64_t byte_count = PackedByteCount(tensor.dtype, count);
  if (count == 0) return AddTensorBytes(graph, tensor.dtype, shape, {}, 0);
  CheckInsideBuffer(tensor, count, buffer_size);
  if (IsCompact(shape, tensor.strides)) {
    const std::string_view buffer(static_cast<const char*>(tensor.data), buffer_size);
    return AddTensorBytes(graph, tensor.dtype, shape,
                          buffer.substr(static_cast<size_t>(tensor.byte_offset)), byte_count);
  }
  const Value stored = AddTensorBytes(graph, tensor.dtype, shape, {}, byte_count);
  Gather(tensor, count, graph.MutableBytesOf(stored) + PreambleSize(shape.size()));
  return stored;
}

}  // namespace irlens
