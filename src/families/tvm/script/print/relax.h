#pragma once

#include <string_view>

#include "families/tvm/script/print/translator.h"
#include "graph/tensor.h"

// What the files of Relax rules share. "Now" and "queued" are as in translator.h.

namespace irlens {

// Reading.

// The entries of a DictAttrs node, by their keys.
MapEntries AttrEntries(Translator& t, Value attrs);
// Empty unless `op` is an operator.
std::string_view OpName(Translator& t, Value op);
// False for a type that was never inferred.
bool IsKnownType(Translator& t, Value type);
bool IsDTensorType(Translator& t, Value type);
bool IsAnyType(Translator& t, Value type);

// The number in a tensor of rank 0, for the dtypes that `R.const` spells, or else kNoSyntax.
SyntaxId ScalarIn(Translator& t, const TensorView& tensor);

// Variables and scopes.

// Queued. Names a variable for the rest of the enclosing sequence, or of the function for a
// parameter. Binding blocks are no scopes of their own.
SyntaxId DefineRelaxVar(Translator& t, Value var);
// Queued. They bracket a function's frame. Until EndSignature, a symbolic variable that is met for
// the first time is a TypeVar.
void BeginFunction(Translator& t, Value function);
void EndSignature(Translator& t);
void EndFunction(Translator& t);
// Now.
bool InRelaxFunction(Translator& t);
// Queued. A dimension. A signature quotes one that Python could not evaluate there.
SyntaxId Dimension(Translator& t, Value dimension);
// Now. The module as an expression: `cls` in a Relax function, which then declares it.
SyntaxId ModuleReference(Translator& t, std::string_view module_name);

// Queued. Appends each dimension of the array `dimensions` to a tuple or list, and returns that.
SyntaxId WithDimensions(Translator& t, SyntaxId sequence, Value dimensions);

void AddRelaxVarRules(Rules& rules);
void AddRelaxStatementRules(Rules& rules);
void AddRelaxCallRules(Rules& rules);
void AddRelaxExprRules(Rules& rules);
void AddRelaxTypeRules(Rules& rules);

}  // namespace irlens
