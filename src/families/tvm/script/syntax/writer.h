#pragma once

#include "families/tvm/script/syntax/syntax.h"
#include "family/listing.h"

namespace irlens {

// Writes a block as TVMScript does, with no line break at the end. `root` is the value that it
// shows. Indentation stops growing at a great depth, so the text is linear in the size of the tree.
// For `quotes_names`, see quoted_name.h.
Listing WriteScript(const SyntaxTree& tree, SyntaxId block, Value root, bool with_spans = true,
                    bool quotes_names = false);

}  // namespace irlens
