#include "graph/tensor.h"

#include <algorithm>

#include "graph/describe.h"
#include "graph/dtype.h"
#include "graph/error.h"
#include "graph/tensor_elements.h"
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

bool FitsBuffer(const DLTensor& tensor, uint64_t count, uint64_t buffer_size) {
  const double element_bytes = static_cast<double>(ElementBits(tensor.dtype)) / 8;
  if (count == 0) return tensor.byte_offset <= buffer_size;
  // Doubles cannot overflow here, and are exact for any view that does fit.
  double lowest = 0;
  double highest = tensor.strides == nullptr ? static_cast<double>(count - 1) : 0;
  for (int axis = 0; tensor.strides != nullptr && axis < tensor.ndim; ++axis) {
    const double reach =
        static_cast<double>(tensor.shape[axis] - 1) * static_cast<double>(tensor.strides[axis]);
    (reach < 0 ? lowest : highest) += reach;
  }
  const auto offset = static_cast<double>(tensor.byte_offset);
  return offset + (lowest * element_bytes) >= 0 &&
         offset + ((highest + 1) * element_bytes) <= static_cast<double>(buffer_size);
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

void CopyLanes(DLDataType dtype, const char* in, uint64_t from, char* out, uint64_t to,
               uint64_t count) {
  if (dtype.bits != 4) return CopyBits(in, from, out, to, count);
  for (uint64_t done = 0; done < count; done += 4) {
    CopyBits(in, LaneStart(dtype, from + done), out, LaneStart(dtype, to + done), 4);
  }
}

void Gather(const DLTensor& tensor, uint64_t count, char* out) {
  const uint64_t bits = ElementBits(tensor.dtype);
  ElementCursor cursor(tensor);
  for (uint64_t i = 0; i < count; ++i, cursor.Advance()) {
    CopyLanes(tensor.dtype, static_cast<const char*>(tensor.data), cursor.bit(), out, i * bits,
              bits);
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

void CheckView(const DLTensor& tensor, uint64_t buffer_size) {
  const std::span<const int64_t> shape(tensor.shape, static_cast<size_t>(tensor.ndim));
  if (FitsBuffer(tensor, ElementCount(shape), buffer_size)) return;
  std::string view = Concat("a tensor of ", DataTypeName(tensor.dtype), FormatDimensions(shape));
  if (tensor.strides != nullptr) {
    view += Concat(" with strides ", FormatDimensions({tensor.strides, shape.size()}));
  }
  if (tensor.byte_offset != 0) view += Concat(" at byte offset ", tensor.byte_offset);
  throw Error(errc::kBadTensor, Concat(view, " reaches outside its buffer of ", buffer_size,
                                       buffer_size == 1 ? " byte" : " bytes"));
}

ElementCursor::ElementCursor(const DLTensor& tensor)
    : tensor_(tensor),
      element_bits_(ElementBits(tensor.dtype)),
      bit_(tensor.byte_offset * 8),
      index_(static_cast<size_t>(tensor.ndim)) {}

void ElementCursor::Advance() {
  if (tensor_.strides == nullptr) {
    bit_ += element_bits_;
    return;
  }
  for (size_t axis = index_.size(); axis-- > 0;) {
    // Unsigned sums wrap, which is what a negative stride needs.
    const uint64_t step = static_cast<uint64_t>(tensor_.strides[axis]) * element_bits_;
    bit_ += step;
    if (++index_[axis] < tensor_.shape[axis]) return;
    bit_ -= step * static_cast<uint64_t>(index_[axis]);
    index_[axis] = 0;
  }
}

Value AddTensor(Graph& graph, const DLTensor& tensor, size_t buffer_size) {
  CheckView(tensor, buffer_size);
  const std::span<const int64_t> shape(tensor.shape, static_cast<size_t>(tensor.ndim));
  const uint64_t count = ElementCount(shape);
  const Value stored =
      AddTensorBytes(graph, tensor.dtype, shape, {}, PackedByteCount(tensor.dtype, count));
  if (count == 0) return stored;
  char* out = graph.MutableBytesOf(stored) + PreambleSize(shape.size());
  if (IsCompact(shape, tensor.strides)) {
    const char* in = static_cast<const char*>(tensor.data) + tensor.byte_offset;
    const uint64_t bits = count * ElementBits(tensor.dtype);
    const uint64_t whole = bits - (bits % 8);
    CopyBits(in, 0, out, 0, whole);
    CopyLanes(tensor.dtype, in, whole, out, whole, bits % 8);
  } else {
    Gather(tensor, count, out);
  }
  return stored;
}

}  // namespace irlens
