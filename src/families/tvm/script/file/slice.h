#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "families/tvm/script/file/surroundings.h"

namespace irlens {

// The statements around one function that bear on it. Whoever resolves the function calls Take
// for each outer name in it, and then does the same for each statement that Next gives.
class Slice {
 public:
  // How much of a statement is kept. Of an `if` or a loop it is always the header alone.
  enum class Part : uint8_t {
    // Only its place: this is where the program itself stands.
    kPlace,
    // It calls a function around the program, whose body is then not wanted on that account.
    kCall,
    // The name and decorators of a function that some kept statements lie in.
    kHeading,
    kWhole,
  };

  // `steps` counts the work, so that the caller can put a limit on it.
  Slice(const Surroundings& around, Site program, uint64_t& steps);

  [[nodiscard]] Site site() const { return program_; }
  // The one assignment that gives the name its value at `site`, or null.
  [[nodiscard]] const Event* SoleAssignment(const Binding& binding, Site site) const;
  void Take(const Binding& binding, Site site);
  // For a name that nothing binds. Says whether `import *` might.
  bool TakeStarImports();
  // Whether the callers of this function are in the slice.
  [[nodiscard]] bool HasCallersOf(const Binding& binding) const {
    return called_.contains(&binding);
  }

  // A statement that is new to the slice, or of which more is now wanted.
  std::optional<OuterIndex> Next();
  [[nodiscard]] const std::map<OuterIndex, Part>& kept() const { return kept_; }

 private:
  [[nodiscard]] bool Counts(const Event& event) const;
  void TakeEvent(const Event& event);
  void Keep(OuterIndex statement, Part part);
  void KeepWhatItNeeds(OuterIndex index);
  void KeepParameter(OuterIndex index);
  void KeepCallers(OuterIndex definition);
  void KeepReaders(const Binding* binding, bool holds_result);
  void KeepJitOptions();

  const Surroundings& around_;
  const SyntaxTree& tree_;
  Site program_;
  // The program, or the class that it is a function of.
  OuterIndex outermost_;
  uint64_t& steps_;
  std::map<OuterIndex, Part> kept_;
  std::vector<OuterIndex> unresolved_;
  // For each name, the statement from which on its events are kept.
  std::map<const Binding*, OuterIndex> taken_from_;
  std::set<const Binding*> called_;
  std::set<std::pair<const Binding*, bool>> followed_;
  std::vector<std::pair<const Binding*, bool>> unfollowed_;
  std::vector<const Binding*> aliases_;
};

}  // namespace irlens
