#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "support/dice.h"
#include "support/session.h"

namespace irlens::fuzz {

// The dump of `sample` with one node replaced, mostly by what its schema allows there: another
// node, a new one of any type, or a container with an item more or less.
std::optional<std::string> EditGraph(Session& session, const Sample& sample, Dice& dice);

// That if the dump loads, or else a change of its text. Only for Mutate.
std::string MutateDump(Session& session, std::string_view dump, Dice& dice,
                       const Schema* schema = nullptr);

}  // namespace irlens::fuzz
