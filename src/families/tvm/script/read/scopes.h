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

// What the names of one function stand for, at one point in it.
class Scopes {
 public:
  struct Meaning {
    enum class Kind : uint8_t {
      kVariable,
      // Assigning to it again is a store.
      kMutable,
      // A symbolic variable: whichever use comes first defines it.
      kDimension,
      // A variable of plain Python, which is one variable however often it is assigned.
      kPython,
      // The data pointer of the buffer `variable`.
      kDataOf,
      // The module itself, as `cls` is.
      kModule,
    };

    Kind kind;
    Value variable;
    // For a loop's variable.
    SyntaxId iterable = kNoSyntax;
    // Python may know its value while it builds the kernel.
    bool is_static = false;
    // What Mark() gave just before it was defined.
    size_t mark = 0;
  };

  // One of all the variables that a name has stood for, in or out of scope.
  struct Past {
    Value variable;
    uint32_t previous;
    // For the caller, to keep a node that stands for this one and all before it.
    Value node = {};
  };
  static constexpr uint32_t kNoPast = UINT32_MAX;

  [[nodiscard]] const Meaning* Find(std::string_view name) const {
    const auto found = names_.find(name);
    return found != names_.end() && found->second.meaning ? &*found->second.meaning : nullptr;
  }

  void Define(std::string_view name, Meaning meaning) {
    auto entry = names_.find(name);
    if (entry == names_.end()) entry = names_.emplace(name, Name()).first;
    Name& slot = entry->second;
    meaning.mark = Mark();
    shadowed_.emplace_back(&slot.meaning, slot.meaning);
    slot.meaning = meaning;
    if (meaning.kind == Meaning::Kind::kModule || meaning.kind == Meaning::Kind::kPython) return;
    past_.push_back({meaning.variable, slot.latest});
    slot.latest = static_cast<uint32_t>(past_.size() - 1);
  }

  [[nodiscard]] uint32_t Latest(std::string_view name) const {
    const auto found = names_.find(name);
    return found != names_.end() ? found->second.latest : kNoPast;
  }
  Past& past(uint32_t index) { return past_[index]; }

  [[nodiscard]] size_t Mark() const { return shadowed_.size(); }

  // Takes back every definition made since Mark() gave `mark`.
  void Restore(size_t mark) {
    for (; shadowed_.size() > mark; shadowed_.pop_back())
      *shadowed_.back().first = shadowed_.back().second;
  }

  // The same, but `names` keep their meanings. With `keeps_new`, so do the names that had none.
  void RestoreAllBut(size_t mark, const std::vector<std::string>& names, bool keeps_new) {
    std::vector<std::pair<std::optional<Meaning>*, Meaning>> kept;
    for (const std::string& name : names) {
      const auto found = names_.find(name);
      if (found != names_.end() && found->second.meaning)
        kept.emplace_back(&found->second.meaning, *found->second.meaning);
    }
    for (size_t i = mark; keeps_new && i < shadowed_.size(); ++i) {
      if (!shadowed_[i].second) kept.emplace_back(shadowed_[i].first, **shadowed_[i].first);
    }
    Restore(mark);
    for (auto& [slot, meaning] : kept) {
      shadowed_.emplace_back(slot, *slot);
      *slot = meaning;
    }
  }

 private:
  struct Name {
    std::optional<Meaning> meaning;
    uint32_t latest = kNoPast;
  };

  std::map<std::string, Name, std::less<>> names_;
  std::vector<std::pair<std::optional<Meaning>*, std::optional<Meaning>>> shadowed_;
  std::vector<Past> past_;
};

}  // namespace irlens
