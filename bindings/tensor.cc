#include "graph/tensor.h"

#include <emscripten/bind.h>

#include <vector>

#include "graph/dtype.h"
#include "session.h"

namespace irlens::bindings {
namespace {

// The input holds the buffer. `shape` is a Shape, and `strides` another or None.
uint32_t AddTensorFromInput(uint32_t dtype, uint32_t shape, uint32_t strides, uint32_t offset) {
  Graph& graph = TheSession().graph;
  PaddedText buffer = TakeInput();
  std::vector<int64_t> dimensions = ShapeOf(graph, Value::FromBits(shape));
  std::vector<int64_t> steps;
  if (Value::FromBits(strides).is_node()) steps = ShapeOf(graph, Value::FromBits(strides));
  const DLTensor tensor{buffer.data(),
                        {kDLCPU, 0},
                        static_cast<int32_t>(dimensions.size()),
                        UnpackDataType(dtype),
                        dimensions.data(),
                        steps.empty() ? nullptr : steps.data(),
                        offset};
  return AddTensor(graph, tensor, buffer.view().size()).bits();
}

}  // namespace

EMSCRIPTEN_BINDINGS(tensor) {
  emscripten::function("addTensor", kGuarded<AddTensorFromInput>);
}

}  // namespace irlens::bindings
