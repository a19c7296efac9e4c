#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "families/tvm/script/syntax/syntax.h"
#include "graph/value.h"

namespace irlens {

// What the names of a script stand for, at one point in it.
class Scopes {
 public:
  struct Meaning {
    enum class Kind : uint8_t {
      kVariable,
      // Assigning to it again is a store.
      kMutable,
      // A symbolic variable: whichever use comes first defines it.
      kDimension,
      // The module itself, as `cls` is.
      kModule,
    };

    Kind kind;
    Value variable;
    // For a loop's variable.
    SyntaxId iterable = kNoSyntax;
  };

  [[nodiscard]] const Meaning* Find(std::string_view name) const {
    const auto found = meanings_.find(name);
    return found != meanings_.end() && found->second ? &*found->second : nullptr;
  }

  void Define(std::string_view name, Meaning meaning) {
    std::optional<Meaning>& slot = meanings_[std::string(name)];
    shadowed_.emplace_back(&slot, slot);
    slot = meaning;
  }

  [[nodiscard]] size_t Mark() const { return shadowed_.size(); }

  // Takes back every definition made since Mark() gave `mark`.
  void Restore(size_t mark) {
    for (; shadowed_.size() > mark; shadowed_.pop_back())
      *shadowed_.back().first = shadowed_.back().second;
  }

 private:
  std::map<std::string, std::optional<Meaning>, std::less<>> meanings_;
  std::vector<std::pair<std::optional<Meaning>*, std::optional<Meaning>>> shadowed_;
};

}  // namespace irlens
