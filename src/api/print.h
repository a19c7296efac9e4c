#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "api/workspace.h"

namespace irlens {

// The document of a value, or of one of its functions. Paths start at the value either way.
class Printout {
 public:
  Printout(const Workspace& workspace, Value root, std::optional<std::string_view> function,
           const ShowOptions& options);

  [[nodiscard]] const Document& document() const { return document_; }
  [[nodiscard]] std::string TakeText() && { return std::move(document_).TakeText(); }
  [[nodiscard]] Path PathOf(SpanIndex span) const;
  // Each position is that of a field, item or entry. Nothing for a path outside the function.
  [[nodiscard]] std::optional<Document::Occurrence> Follow(
      std::span<const uint32_t> positions) const;

 private:
  const Graph& graph_;
  Subject subject_;
  Document document_;
};

}  // namespace irlens
