#pragma once

#include <array>
#include <string>
#include <variant>
#include <vector>

#include "api/workspace.h"
#include "families/tvm/database/load_workloads.h"

namespace irlens {

// The family that reads `text`. It refuses an empty one.
const Family& ReaderOf(const Workspace& workspace, std::string_view text);

// `schema` is the user's choice, or null. The new nodes are the last in the graph, and point only
// at each other.
Loaded Load(Workspace& workspace, const PaddedText& text, const Schema* schema = nullptr);

// The same, but a MetaSchedule database gives its workloads.
std::variant<Loaded, std::vector<Workload>> LoadFile(Workspace& workspace, const PaddedText& text,
                                                     const Schema* schema);

// A JSON graph in the format of `schema`, or of the newest release if that is null.
std::string Save(Workspace& workspace, Value value, const Schema* schema);

// One line of a MetaSchedule database, around a saved graph.
std::string FrameWorkload(uint64_t hash, std::string_view saved);

struct FormChoice {
  // Whether each side must be replaced by its family's CommonForm.
  std::array<bool, 2> converts;
  bool is_approximate;
};

// How to compare values of two schemas; null stands for a value that belongs to none. Values that
// share a release are compared as they are. It refuses two families with no form in common.
FormChoice ChooseCommonForm(const Workspace& workspace, std::array<const Schema*, 2> schemas,
                            bool share_a_release);

}  // namespace irlens
