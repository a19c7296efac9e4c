#include "families/tvm/json/graph/tensor_bytes.h"

#include <vector>

#include "families/tvm/json/stored_dtype.h"
#include "families/tvm/schemas/storage.h"
#include "graph/describe.h"
#include "graph/dtype.h"
#include "graph/error.h"
#include "graph/tensor.h"
#include "graph/text.h"

namespace irlens {
namespace {

constexpr uint64_t kMagic = 0xDD5E40F096B4A13F;
// The lanes that TVM leaves out are read as zeros, which must not make a tiny file huge.
constexpr uint64_t kMostExpansion = 256;
constexpr uint64_t kHarmlessBytes = 1 << 14;

template <typename T>
T Take(std::string_view& bytes) {
  if (bytes.size() < sizeof(T)) throw Error(errc::kBadTensor, "the tensor's header is cut short");
  const T value = LoadUnaligned<T>(bytes.data());
  bytes.remove_prefix(sizeof(T));
  return value;
}

template <typename T>
void Put(std::string& bytes, T value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof(T));
}

// TVM counts a tensor's bytes wrongly in two ways. It forgets the lanes, so it saves only a quarter
// of a float32x4 tensor. And it counts a byte for each int4, though two share one.
uint64_t TvmByteCount(DLDataType dtype, uint64_t element_count) {
  return element_count * ((dtype.bits + 7U) / 8);
}

}  // namespace

Value ReadTensorBytes(Graph& graph, std::string_view bytes, const Schema& schema) {
  if (Take<uint64_t>(bytes) != kMagic) {
    throw Error(errc::kBadTensor, "the data does not start like a saved tensor");
  }
  Take<uint64_t>(bytes);  // Reserved.
  Take<uint64_t>(bytes);  // The device, which is always the CPU.
  const auto rank = Take<uint32_t>(bytes);
  const DLDataType dtype = FromStoredDataType(schema, Take<DLDataType>(bytes));
  std::vector<int64_t> shape;
  while (shape.size() < rank) shape.push_back(Take<int64_t>(bytes));
  const auto declared = Take<uint64_t>(bytes);

  const std::string name = DataTypeName(dtype);
  if (PackDataType(ParseDataType(name)) != PackDataType(dtype)) {
    throw Error(errc::kBadTensor, Concat("the tensor's data type has the wrong width for ", name));
  }
  const uint64_t count = ElementCount(shape);
  const uint64_t used =
      BuildOf(schema).unpacked_uint1 && name == "uint1" ? count : PackedByteCount(dtype, count);
  const uint64_t expected = TvmByteCount(dtype, count);
  if (declared != bytes.size() || (declared != expected && declared != used)) {
    throw Error(errc::kBadTensor,
                Concat("a tensor of ", name, FormatDimensions(shape), " needs ", expected,
                       " bytes, but declares ", declared, " and holds ", bytes.size()));
  }
  if (used > kHarmlessBytes && used / kMostExpansion > declared) {
    throw Error(errc::kLimit, Concat("a tensor of ", name, FormatDimensions(shape), " takes ", used,
                                     " bytes, more than ", kMostExpansion, " times the ", declared,
                                     " that it holds"));
  }
  return AddTensorBytes(graph, dtype, shape, bytes, used);
}

std::string WriteTensorBytes(const Graph& graph, Value tensor, const Schema& schema) {
  const TensorView view = TensorOf(graph, tensor);
  auto size = static_cast<size_t>(TvmByteCount(view.dtype, ElementCount(view.shape)));
  // Where TVM's count is too small, write all the bytes: TVM then refuses the file, but no data is
  // lost.
  if (view.data.find_first_not_of('\0', size) != std::string_view::npos) size = view.data.size();
  std::string bytes;
  Put(bytes, kMagic);
  Put(bytes, uint64_t{0});
  Put(bytes, DLDevice{kDLCPU, 0});
  Put(bytes, static_cast<uint32_t>(view.shape.size()));
  Put(bytes, ToStoredDataType(schema, view.dtype));
  for (const int64_t dimension : view.shape) Put(bytes, dimension);
  Put(bytes, uint64_t{size});
  const size_t end = bytes.size() + size;
  bytes += view.data.substr(0, size);
  bytes.resize(end);
  return bytes;
}

}  // namespace irlens
