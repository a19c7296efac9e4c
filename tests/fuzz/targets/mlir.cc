// MLIR text, and logs of it.
#include "api/programs.h"
#include "support/expect.h"
#include "support/properties.h"
#include "support/target.h"
#include "support/text_edits.h"

namespace irlens::fuzz {

void Run(std::string_view input, Dice& dice) {
  Session& session = Session::Reused();
  UnlessRefused([&] { return LoadAll(session, PaddedText(input), nullptr); });
  CheckInput(session, input, dice);
}

std::string Mutate(std::string_view input, Dice& dice) { return MutateText(input, dice); }

}  // namespace irlens::fuzz
