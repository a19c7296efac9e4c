#include "families/tvm/script/syntax/syntax.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace irlens {

std::string_view SyntaxTree::TextOf(SyntaxId id) const {
  const TextRange range = (*this)[id].text;
  return {texts_.data() + range.begin, range.end - range.begin};
}

SyntaxId SyntaxTree::Child(SyntaxId id, uint32_t position) const {
  uint32_t link = (*this)[id].first_link;
  for (; link != 0 && position > 0; --position) link = links_[link].next;
  return links_[link].child;
}

SyntaxId SyntaxTree::Add(SyntaxKind kind, Items children, std::string_view text) {
  Syntax node;
  node.kind = kind;
  const SyntaxId id{nodes_.Append(node)};
  if (!text.empty()) SetText(id, text);
  for (const SyntaxId child : children) Append(id, child);
  return id;
}

void SyntaxTree::Append(SyntaxId parent, SyntaxId child) {
  if (parent == kNoSyntax) return;
  Syntax& node = At(parent);
  if (child == kNoSyntax && node.kind == SyntaxKind::kCall && node.first_link != 0) return;
  const uint32_t link = links_.Append({child, 0});
  (node.first_link == 0 ? node.first_link : links_[node.last_link].next) = link;
  node.last_link = link;
}

void SyntaxTree::Prepend(SyntaxId parent, SyntaxId child) {
  if (parent == kNoSyntax) return;
  Syntax& node = At(parent);
  node.first_link = links_.Append({child, node.first_link});
  if (node.last_link == 0) node.last_link = node.first_link;
}

void SyntaxTree::SetText(SyntaxId id, std::string_view text) {
  const auto begin = static_cast<uint32_t>(texts_.size());
  std::vector<char> outgrown;  // `text` may lie in it.
  if (text.size() > texts_.capacity() - begin) {
    outgrown.swap(texts_);
    texts_.reserve(begin + std::max<size_t>(begin, text.size()));
    texts_.assign(outgrown.begin(), outgrown.end());
  }
  for (const char byte : text) texts_.push_back(byte);
  At(id).text = {begin, static_cast<uint32_t>(texts_.size())};
}

SyntaxId SyntaxTree::From(Value origin, SyntaxId id) {
  if (id == kNoSyntax) return id;
  if (((*this)[id].flags & syntax_flag::kHasOrigin) != 0) {
    if ((*this)[id].origin == origin) return id;
    id = Add(SyntaxKind::kAlias, {id});
  }
  At(id).origin = origin;
  At(id).flags |= syntax_flag::kHasOrigin;
  return id;
}

SyntaxId SyntaxTree::Float(double number) {
  if (std::isnan(number)) return String("nan");
  if (std::isinf(number)) return String(number < 0 ? "-inf" : "inf");
  std::array<char, 320> digits{};  // The largest double has 309 before the point.
  char* const first = digits.data();
  char* const last = first + digits.size();
  const auto written = std::nearbyint(number) == number
                           ? std::to_chars(first, last, number, std::chars_format::fixed, 1)
                           : std::to_chars(first, last, number, std::chars_format::general, 17);
  return Literal({first, written.ptr});
}

SyntaxId SyntaxTree::Index(SyntaxId object, Items indices) {
  const SyntaxId id = Add(SyntaxKind::kIndex, {object});
  for (const SyntaxId index : indices) Append(id, index);
  return id;
}

SyntaxId SyntaxTree::Call(SyntaxId callee, Items arguments) {
  const SyntaxId id = Add(SyntaxKind::kCall, {callee});
  for (const SyntaxId argument : arguments) Append(id, argument);
  return id;
}

SyntaxId SyntaxTree::Operation(Operator op, Items operands) {
  const SyntaxId id = Add(SyntaxKind::kOperation, operands);
  At(id).op = op;
  return id;
}

SyntaxId SyntaxTree::Lambda(Items parameters, SyntaxId body) {
  const SyntaxId id = Add(SyntaxKind::kLambda, parameters);
  Prepend(id, body);
  return id;
}

}  // namespace irlens
