#pragma once

#include <memory>
#include <string_view>

#include "families/tvm/script/print/print.h"
#include "families/tvm/script/read/metadata.h"
#include "family/family.h"

namespace irlens {

// Parses TVMScript, without running it. What is then read from it is made of nodes of the script
// schema: a module, a lone function, or a block of loose statements.
std::unique_ptr<ProgramFile> OpenScript(Graph& graph, const Schema& script_schema,
                                        std::string_view text, uint32_t first_line,
                                        Metadata::Loader load_metadata);

// How much of what the printer leaves to `metadata` is compared all the same.
enum class KeptMetadata : uint8_t { kNone, kTensorsAndStrings, kAll };

// The same for the text that `value` prints as. The new nodes point only at each other.
Value ReadPrinted(Graph& graph, const Schema& script_schema, Value value, Habits habits = {},
                  KeptMetadata kept = KeptMetadata::kNone);

}  // namespace irlens
