#include "diff/rewrites/restructuring.h"

namespace irlens {

Both<std::vector<uint32_t>> ChangesByStatement(const DiffResult& result, const FunctionPair& pair) {
  Both<std::vector<uint32_t>> changes;
  for (const Side side : kSides) {
    const StatementTree& tree = pair.matching.trees[side];
    changes[side].assign(tree.size(), kNoIndex);
    for (uint32_t i = pair.first_change; i < pair.last_change; ++i) {
      const StatementId id = result.changes[i].statement[side];
      if (id == kNoIndex || id == 0) continue;
      const StatementId end = tree[id].is_lone() && !tree[id].is_wrapper ? tree[id].end : id + 1;
      for (StatementId each = id; each < end; ++each) changes[side][each] = i;
    }
  }
  return changes;
}

}  // namespace irlens
