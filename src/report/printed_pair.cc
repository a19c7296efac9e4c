#include "report/printed_pair.h"

#include "diff/alignment.h"
#include "report/locate.h"
#include "report/page.h"

namespace irlens {
namespace {

std::vector<uint64_t> LineKeys(const Page* page) {
  constexpr uint64_t kOddMultiplier = 0x9E3779B97F4A7C15;
  std::vector<uint64_t> keys(page == nullptr ? 0 : page->line_count());
  for (uint32_t line = 0; line < keys.size(); ++line) {
    const TextRange range = page->Line(line);
    for (const Token& token : page->Tokens({&range, 1})) {
      keys[line] = (keys[line] + token.key + 1) * kOddMultiplier;
    }
  }
  return keys;
}

}  // namespace

std::optional<Value> MembersOf(const Graph& graph, Value module) {
  const Type* type = graph.FindType(module);
  if (type == nullptr || !type->module) return std::nullopt;
  const Value members = graph.FieldOf(module, type->module->members);
  return IsMapping(graph.TagOf(members)) ? std::optional(members) : std::nullopt;
}

Both<std::optional<Subject>> OutsideFunctions(Graph& graph, Both<Value> roots) {
  if (MembersOf(graph, roots[0]) && MembersOf(graph, roots[1])) {
    for (Value& root : roots) {
      const Type& type = graph.TypeOf(root);
      if (!type.module) continue;
      std::vector<Value> fields(graph.FieldsOf(root).begin(), graph.FieldsOf(root).end());
      fields[type.module->members] = graph.AddContainer(Tag::kMap, {});
      root = graph.AddObject(type, fields);
    }
  }
  return {Subject{roots[0], {}}, Subject{roots[1], {}}};
}

PrintedPair::PrintedPair(const Graph& graph, const Families& families,
                         const Both<std::optional<Subject>>& subjects, bool is_explicit) {
  for (const int side : {0, 1}) {
    if (const std::optional<Subject>& subject = subjects[side]) {
      pages_[side] = std::make_unique<Page>(families.Show(graph, *subject, {is_explicit}));
    }
  }
  same_text_ = TextOf(0) == TextOf(1);
}

PrintedPair::~PrintedPair() = default;

std::optional<std::string_view> PrintedPair::TextOf(int side) const {
  return pages_[side] ? std::optional(pages_[side]->text()) : std::nullopt;
}

PairText PrintedPair::Text() const {
  PairText pair;
  for (const int side : {0, 1}) {
    if (!pages_[side]) continue;
    pair.texts[side] = pages_[side]->text();
    pair.first_lines[side] = pages_[side]->document().first_line();
  }
  return pair;
}

Location PrintedPair::Locate(const Query& query) {
  Location location = irlens::Locate({pages_[0].get(), pages_[1].get()}, query);
  location.hidden = location.hidden || same_text_;
  return location;
}

std::vector<PrintedPair::Row> PrintedPair::Rows() const {
  const Both<std::vector<uint64_t>> keys{LineKeys(pages_[0].get()), LineKeys(pages_[1].get())};
  std::vector<Row> rows;
  Both<uint32_t> next{0, 0};
  const auto fill_to = [&](size_t lhs_end, size_t rhs_end) {
    while (next[0] < lhs_end || next[1] < rhs_end) {
      Row& row = rows.emplace_back();
      if (next[0] < lhs_end) row[0] = next[0]++;
      if (next[1] < rhs_end) row[1] = next[1]++;
    }
  };
  for (const auto& [lhs, rhs] : AlignEqualKeys(keys[0], keys[1])) {
    fill_to(lhs, rhs);
    fill_to(lhs + 1, rhs + 1);
  }
  fill_to(keys[0].size(), keys[1].size());
  return rows;
}

}  // namespace irlens
