#pragma once

#include <functional>
#include <vector>

#include "families/tvm/script/syntax/syntax.h"
#include "graph/graph.h"

// The form that needs no rule: `type.Key(field=...)`, lists, dicts and literals.

namespace irlens {

class Translator;

// The fields that tell two nodes of a type apart.
std::vector<FieldIndex> ComparedFields(const Type& type);

// For a value with no children. A dtype is a string, as in TVMScript.
SyntaxId LeafSyntax(Translator& tree, Value value);

// One level of any value. `child` gives the syntax of each value in it, in reading order.
SyntaxId GenericSyntax(Translator& tree, Value value, const std::function<SyntaxId(Value)>& child);

}  // namespace irlens
