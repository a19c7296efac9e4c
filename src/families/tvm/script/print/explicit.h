#pragma once

#include "families/tvm/script/print/translator.h"

namespace irlens {

// Gives each statement under `block` a note with the compared fields that it leaves out.
// It goes by origins alone, so no rule has to know what it hides. `root` is what `block` shows.
void NoteHiddenFields(Translator& translator, SyntaxId block, Value root);

}  // namespace irlens
