#pragma once

#include <array>
#include <string_view>

#include "family/vocabulary.h"

namespace irlens {

// By TVM's ForKind, as TVMScript spells them.
inline constexpr std::array<std::string_view, 5> kLoopKinds = {"serial", "parallel", "vectorized",
                                                               "unroll", "thread_binding"};

// The words of Relax, Relay and TIR, in any release. `graph` must outlive the result.
Vocabulary TvmVocabulary(const Graph& graph);

}  // namespace irlens
