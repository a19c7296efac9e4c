#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>

#include "families/tvm/script/print/translator.h"

namespace irlens::tir {

// Where the variables of a function occur, as positions in one walk of it.
class Occurrences {
 public:
  Occurrences(const NodeReader& reader, Value root);

  // Whether `node` holds every occurrence of `var`.
  [[nodiscard]] bool Encloses(Value node, Value var) const;

 private:
  struct Stretch {
    uint32_t first = 0;
    uint32_t last = 0;
  };

  std::unordered_map<uint32_t, Stretch> statements_;
  std::unordered_map<uint32_t, Stretch> vars_;
};

// What is known about the function being printed. Outside one, it is about the root.
struct FunctionScope {
  Value function;
  size_t frame = 0;
  bool is_schedulable = false;
  // The statement that is the whole of the body just opened, or all that is left of it.
  Value sole_statement;
  // By loop variable.
  std::unordered_map<uint32_t, Value> loops;
  // By data pointer, in releases where that is a variable.
  std::unordered_map<uint32_t, Value> buffers;
  // Made on first use.
  std::optional<Occurrences> occurrences;
};

inline FunctionScope& ScopeOf(Translator& t) { return t.State<FunctionScope>(); }
const Occurrences& OccurrencesOf(Translator& t);
// The frame to declare a free variable in: the innermost that holds all its occurrences.
size_t FrameFor(Translator& t, Value var);
inline size_t InnermostFrame(const Translator& t) { return t.frames().size() - 1; }

// Queues the statements of a body, and the end of its frame.
void CloseWithBody(Translator& t, Value body);
// Older releases nest what follows a binding, an allocation or an assertion inside it. This queues
// that body, if there is one, as the next statements of the same block.
void ContinueWithBody(Translator& t, Value statement);

}  // namespace irlens::tir
