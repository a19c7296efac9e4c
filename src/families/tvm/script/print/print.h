#pragma once

#include <functional>
#include <string_view>

#include "families/tvm/script/print/habits.h"
#include "family/listing.h"
#include "graph/graph.h"
#include "graph/module.h"
#include "graph/node_table.h"
#include "structural/digest.h"

namespace irlens {

struct PrintOptions {
  // Also show all else that equality sees, as a comment after each statement.
  bool is_explicit = false;
  // Without them it is quicker, and the script has only the span of its root.
  bool with_spans = true;
  // Put the names that Python does not allow in backquotes, so that the text can be read again.
  bool quotes_names = false;
  // These two are as in ShowOptions.
  bool with_surroundings = false;
  NodeMap<Digest>* tensor_digests = nullptr;
  Habits habits = {};
  // Is told what each `metadata["kind"][number]` stands for.
  std::function<void(std::string_view kind, size_t number, Value entry)> on_metadata = {};
};

// Any value, as TVMScript or else in the generic form.
Listing Print(const Graph& graph, Value root, const PrintOptions& options = {});

// One of MembersByName(module) as it reads within the module, but unindented and with no header.
// The script's root, where its paths start, is `member.function`. Other members are not printed,
// so `metadata` is numbered from this function's first entry.
Listing PrintMember(const Graph& graph, Value module, const Member& member,
                    const PrintOptions& options = {});

}  // namespace irlens
