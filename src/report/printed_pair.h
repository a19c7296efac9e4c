#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "family/family.h"
#include "report/site.h"

namespace irlens {

class Page;

// The map of functions, if `module` is one.
std::optional<Value> MembersOf(const Graph& graph, Value module);

// The subjects that show what lies outside functions: two modules emptied of theirs, or else the
// values themselves. It adds scratch nodes to `graph`.
Both<std::optional<Subject>> OutsideFunctions(Graph& graph, Both<Value> roots);

// The texts of two subjects. One is absent when that side lacks the function.
class PrintedPair {
 public:
  // A line of each side, or of one.
  using Row = Both<std::optional<uint32_t>>;

  PrintedPair(const Graph& graph, const Families& families,
              const Both<std::optional<Subject>>& subjects, bool is_explicit);
  PrintedPair(const PrintedPair&) = delete;
  PrintedPair& operator=(const PrintedPair&) = delete;
  ~PrintedPair();

  [[nodiscard]] std::optional<std::string_view> TextOf(int side) const;
  [[nodiscard]] PairText Text() const;
  Location Locate(const Query& query);
  // Every line of both sides once, with those alike but for their variables side by side.
  [[nodiscard]] std::vector<Row> Rows() const;

 private:
  Both<std::unique_ptr<Page>> pages_;
  bool same_text_;
};

}  // namespace irlens
