#include "graph/tensor.h"

#include <emscripten/bind.h>

#include <algorithm>
#include <vector>

#include "graph/dtype.h"
#include "graph/tensor_elements.h"
#include "session.h"

namespace irlens::bindings {
namespace {

// A view as 64-bit words: dtype, byte offset, rank, the shape, then the strides if it has any.
class ViewWords {
 public:
  explicit ViewWords(const std::string& bytes) : words_(bytes.size() / sizeof(int64_t)) {
    std::ranges::copy(bytes, reinterpret_cast<char*>(words_.data()));
  }

  DLTensor Over(void* data) {
    const auto rank = static_cast<size_t>(words_[2]);
    int64_t* shape = words_.data() + kHeaderWords;
    return {data,
            {kDLCPU, 0},
            static_cast<int32_t>(rank),
            UnpackDataType(static_cast<uint32_t>(words_[0])),
            shape,
            words_.size() > kHeaderWords + rank ? shape + rank : nullptr,
            static_cast<uint64_t>(words_[1])};
  }

 private:
  static constexpr size_t kHeaderWords = 3;
  std::vector<int64_t> words_;
};

void CheckTensor(const std::string& layout, double buffer_size) {
  CheckView(ViewWords(layout).Over(nullptr), static_cast<uint64_t>(buffer_size));
}

// The input holds the buffer. With `verbatim`, that is the data of a stored tensor.
uint32_t AddTensorFromInput(const std::string& layout_bytes, bool verbatim) {
  Graph& graph = TheSession().graph;
  PaddedText buffer = TakeInput();
  const std::string_view bytes = buffer.view();
  ViewWords layout(layout_bytes);
  const DLTensor tensor = layout.Over(buffer.data());
  if (!verbatim) return AddTensor(graph, tensor, bytes.size()).bits();
  CheckView(tensor, bytes.size());
  const std::span<const int64_t> shape(tensor.shape, static_cast<size_t>(tensor.ndim));
  return AddTensorBytes(graph, tensor.dtype, shape, bytes, bytes.size()).bits();
}

// The input holds the buffer, and the output gets the numbers. Returns their NumberKind.
uint32_t ReadTensorNumbers(const std::string& layout_bytes, uint32_t extra_bits, double limit) {
  PaddedText buffer = TakeInput();
  ViewWords layout(layout_bytes);
  const DLTensor tensor = layout.Over(buffer.data());
  CheckView(tensor, buffer.view().size());
  const auto numbers = ReadNumbers(tensor, extra_bits, static_cast<uint64_t>(limit));
  SetOutput({reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(uint64_t)});
  return static_cast<uint32_t>(NumberKindOf(tensor.dtype));
}

}  // namespace

EMSCRIPTEN_BINDINGS(tensor) {
  emscripten::function("checkTensor", kGuarded<CheckTensor>);
  emscripten::function("addTensor", kGuarded<AddTensorFromInput>);
  emscripten::function("readTensorNumbers", kGuarded<ReadTensorNumbers>);
}

}  // namespace irlens::bindings
