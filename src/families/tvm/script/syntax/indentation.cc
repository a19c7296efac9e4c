#include "families/tvm/script/syntax/indentation.h"

#include <algorithm>
#include <charconv>

#include "graph/text.h"

namespace irlens {
namespace {

constexpr size_t kIndentWidth = 4;
constexpr size_t kDeepestStatementIndent = 100;
constexpr size_t kDeepestItemIndent = 40;
// Its columns still fit an int.
constexpr uint32_t kDeepestMark = 1U << 28;
constexpr std::string_view kMarkStart = "<depth ";
constexpr std::string_view kMarkEnd = "> ";

std::string Spaces(size_t depth) {
  std::string spaces(depth * kIndentWidth, ' ');
  return spaces;
}

}  // namespace

std::string StatementIndent(size_t depth) {
  return depth > kDeepestStatementIndent ? Concat(kMarkStart, depth, kMarkEnd) : Spaces(depth);
}

std::string ItemIndent(size_t depth) { return Spaces(std::min(depth, kDeepestItemIndent)); }

std::optional<DepthMark> ReadDepthMark(std::string_view line) {
  if (!line.starts_with(kMarkStart)) return std::nullopt;
  const char* const start = &line.front();
  uint32_t depth = 0;
  const auto [end, error] = std::from_chars(start + kMarkStart.size(), start + line.size(), depth);
  const auto length = static_cast<size_t>(end - start);
  if (error != std::errc() || depth > kDeepestMark || !line.substr(length).starts_with(kMarkEnd))
    return std::nullopt;
  return DepthMark{static_cast<int>(depth * kIndentWidth),
                   static_cast<uint32_t>(length + kMarkEnd.size())};
}

}  // namespace irlens
