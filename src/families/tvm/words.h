#pragma once

#include <array>
#include <memory>
#include <string_view>

#include "family/words.h"
#include "graph/graph.h"

namespace irlens {

// By TVM's ForKind, as TVMScript spells them.
inline constexpr std::array<std::string_view, 5> kLoopKinds = {"serial", "parallel", "vectorized",
                                                               "unroll", "thread_binding"};

// The words of Relax, Relay and TIR, in any release. `graph` must outlive the result.
std::unique_ptr<Words> MakeTvmWords(const Graph& graph);

}  // namespace irlens
