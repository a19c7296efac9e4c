#include "families/tvm/script/print/print.h"

#include "families/tvm/script/print/explicit.h"
#include "families/tvm/script/print/translator.h"
#include "families/tvm/script/read/own_text.h"
#include "families/tvm/script/syntax/writer.h"
#include "graph/error.h"
#include "structural/fingerprint.h"

namespace irlens {
namespace {

const Rules& AllRules() {
  static const Rules kRules = [] {
    Rules rules;
    AddTirRules(rules);
    AddRelaxRules(rules);
    AddRelayRules(rules);
    AddModuleRules(rules);
    return rules;
  }();
  return kRules;
}

// Notes cannot say everything, such as which of two equal nodes is shared. The fingerprint can.
std::string FingerprintLine(const Graph& graph, Value root) {
  try {
    return "fingerprint: " + Fingerprint(graph, root, {}).Hex();
  } catch (const Error& error) {
    if (!IsRefusalToCompare(error)) throw;
    return {};  // Equality refuses this value too.
  }
}

Listing Translate(const Graph& graph, Value root, const Member* focus,
                  const PrintOptions& options) {
  const Value shown = focus != nullptr ? focus->function : root;
  if (std::optional<Listing> own = OwnText(graph, shown, options.with_surroundings))
    return *std::move(own);
  Translator translator(graph, AllRules(), root, focus, options);
  const SyntaxId block = translator.Run();
  if (options.is_explicit) {
    NoteHiddenFields(translator, block, shown);
    if (focus == nullptr && HasChildren(graph.TagOf(root))) {
      translator.Append(block, translator.Comment(FingerprintLine(graph, root)));
    }
  }
  return WriteScript(translator, block, shown, options.with_spans, options.quotes_names);
}

}  // namespace

Listing Print(const Graph& graph, Value root, const PrintOptions& options) {
  return Translate(graph, root, nullptr, options);
}

Listing PrintMember(const Graph& graph, Value module, const Member& member,
                    const PrintOptions& options) {
  return Translate(graph, module, &member, options);
}

}  // namespace irlens
