#pragma once

#include <string>
#include <string_view>

#include "api/compare.h"
#include "api/load.h"
#include "graph/text.h"
#include "support/toy_ir.h"

namespace irlens {

// A fixture that compares TVMScript. A body is indented by one space a level, and starts on line 1
// of its function.
class ScriptPair : public ToyIr {
 protected:
  ScriptPair() { options_.map_free_vars = true; }

  Value Read(std::string_view text) { return Load(workspace_, PaddedText(text)).root; }
  Both<Value> Functions(std::string_view left, std::string_view right) {
    return {Read(Concat("def f(A, B):\n", left)), Read(Concat("def f(A, B):\n", right))};
  }
  DiffResult DiffOf(std::string_view left, std::string_view right) {
    return DiffValues(workspace_, Functions(left, right), options_);
  }
};

}  // namespace irlens
