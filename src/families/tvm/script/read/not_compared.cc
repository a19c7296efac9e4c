#include "families/tvm/script/read/not_compared.h"

#include <algorithm>
#include <array>
#include <set>

#include "families/tvm/script/file/top_level.h"
#include "families/tvm/script/read/metadata.h"
#include "families/tvm/script/read/own_text.h"
#include "families/tvm/script/read/script_nodes.h"
#include "graph/text.h"

namespace irlens {
namespace {

constexpr size_t kMostImportsNamed = 3;

struct Omissions {
  std::set<std::string_view> entries;
  std::set<std::string_view> imports;
  size_t other_lines = 0;
  size_t schedulable = 0;
  bool has_let = false;
};

// These say nothing that the lines after them do not.
bool IsFraming(std::string_view line) {
  constexpr auto kStarts = std::to_array<std::string_view>(
      {"#", "import ", "from ", "class ", "@I.ir_module", "@tvm.script.ir_module", "pass"});
  return line.empty() || line.find("TypeVar(") != std::string_view::npos ||
         std::ranges::any_of(kStarts,
                             [&](std::string_view start) { return line.starts_with(start); });
}

size_t CountLinesOutside(std::string_view source, std::vector<TextRange> compared) {
  std::ranges::sort(compared, {}, &TextRange::begin);
  size_t count = 0;
  auto next = compared.begin();
  size_t covered_to = 0;
  bool in_metadata = false;
  for (size_t begin = 0, end = 0; begin < source.size(); begin = end + 1) {
    end = std::min(source.find('\n', begin), source.size());
    for (; next != compared.end() && next->begin < end; ++next)
      covered_to = std::max<size_t>(covered_to, next->end);
    const std::string_view line = WithoutIndent(source.substr(begin, end - begin));
    in_metadata = in_metadata || (line.starts_with("metadata = ") &&
                                  line.find("load_json(\"\"\"") != std::string_view::npos);
    if (covered_to <= begin && !in_metadata && !IsFraming(line)) ++count;
    in_metadata = in_metadata && line.find("\"\"\")") == std::string_view::npos;
  }
  return count;
}

Omissions OmissionsOf(const Graph& graph, Value script) {
  Omissions found;
  std::vector<TextRange> compared;
  VisitChildrenFirst(graph, script, [&](Value node) {
    const std::string_view kind = ScriptKind(graph, node);
    if (kind == "Var" && StringIn(graph, ScriptField(graph, node, "type")) == kUnknownEntry)
      found.entries.insert(StringIn(graph, ScriptField(graph, node, "name")));
    const std::string_view text = SourceOf(graph, node);
    if (text.empty() || kind == "Module") return;
    if (CalledSymbol(graph, node) == "<import>") {
      for (const Value path : graph.SlotsOf(ScriptField(graph, node, "args")))
        found.imports.insert(StringIn(graph, ScriptField(graph, path, "value")));
    }
    if (kind == "Def" &&
        text.substr(0, text.find("def ")).find("s_tir=True") != std::string_view::npos)
      ++found.schedulable;
    if (kind == "Assign" && text.find(".let[") != std::string_view::npos) found.has_let = true;
    // Children come first, so a node replaces the ranges of those that lie in it.
    const auto begin = static_cast<uint32_t>(graph.IntOf(graph.FieldOf(node, kBeginField)));
    const TextRange range{begin, begin + static_cast<uint32_t>(text.size())};
    while (!compared.empty() && compared.back().begin >= range.begin &&
           compared.back().end <= range.end)
      compared.pop_back();
    compared.push_back(range);
  });
  found.other_lines =
      CountLinesOutside(StringIn(graph, ScriptField(graph, script, "source")), std::move(compared));
  return found;
}

}  // namespace

std::vector<std::string> NotComparedInScripts(const Graph& graph, Value lhs, Value rhs) {
  const Omissions left = OmissionsOf(graph, lhs);
  Omissions right = OmissionsOf(graph, rhs);
  std::vector<std::string> phrases;
  if (const size_t count = std::max(left.entries.size(), right.entries.size()); count > 0)
    phrases.push_back(Concat("the contents of ", Count(count, "metadata value")));
  if (left.schedulable != right.schedulable) {
    phrases.push_back(Concat("s_tir=True (on ", Count(left.schedulable, "function"),
                             " of the left, ", right.schedulable, " of the right)"));
  } else if (left.schedulable > 0) {
    phrases.emplace_back("s_tir=True");
  }
  if (left.has_let != right.has_let) phrases.emplace_back("T.let, which only one side writes");
  right.imports.insert(left.imports.begin(), left.imports.end());
  if (!right.imports.empty()) {
    std::string names;
    size_t count = 0;
    for (const std::string_view path : right.imports) {
      if (count++ < kMostImportsNamed)
        names += Concat(count > 1 ? ", " : "", Printable(path), path.ends_with('.') ? "*" : "");
    }
    phrases.push_back(Concat(
        "imported code (", names,
        count > kMostImportsNamed ? Concat(" and ", count - kMostImportsNamed, " more") : "", ')'));
  }
  if (left.other_lines + right.other_lines > 0)
    phrases.push_back(Concat("other code (", Count(left.other_lines, "line"), " of the left, ",
                             right.other_lines, " of the right)"));
  phrases.emplace_back("types that the text leaves out");
  return phrases;
}

}  // namespace irlens
