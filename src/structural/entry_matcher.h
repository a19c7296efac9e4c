#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "graph/node_table.h"
#include "structural/bindings.h"
#include "structural/compared_view.h"
#include "structural/map_keys.h"

namespace irlens {

// Finds the right entry for each left entry of two maps. Values bind variables as they are
// compared, so entries must be asked for one at a time, in the left map's order.
class EntryMatcher {
 public:
  struct Match {
    uint32_t position;
    // The keys are not known to agree: they are only due to pair, as under map_key_vars.
    bool by_order;
  };

  EntryMatcher(const ComparedView& view, const Bindings& bindings, Value lhs, Value rhs)
      : view_(&view), bindings_(&bindings), lhs_(lhs), rhs_(rhs) {}

  std::optional<Match> Find(uint32_t lhs_position);

  // The same for a key that its scope has yet to define. `expected` is the right variable that is
  // defined at the same place, if that is known.
  std::optional<Match> FindEarly(uint32_t lhs_position, std::optional<Value> expected);

  // The first right entry that no left one matches. Ask after the last Find.
  std::optional<uint32_t> FirstSurplus();

 private:
  std::optional<uint32_t> Lookup(std::optional<KeyIndex>& index, Value map, Value key) const;
  std::optional<uint32_t> NextUnpairedKey();

  const ComparedView* view_;
  const Bindings* bindings_;
  Value lhs_;
  Value rhs_;
  // Built on demand: most maps list the same keys in the same order.
  std::optional<KeyIndex> lhs_index_;
  std::optional<KeyIndex> rhs_index_;
  uint32_t next_unpaired_ = 0;
  std::vector<bool> matched_by_order_;
};

}  // namespace irlens
