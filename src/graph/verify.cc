#include "graph/verify.h"

#include <algorithm>
#include <functional>
#include <vector>

#include "graph/text.h"

namespace irlens {
namespace {

class Verifier {
 public:
  explicit Verifier(const Graph& graph) : graph_(graph), references_(graph.size(), kNoNode) {}

  std::optional<std::string> Run() {
    for (uint32_t word = 0; word < graph_.size();) {
      const Value node = Value::AtWord(word);
      const std::optional<uint32_t> size = SizeOf(node);
      const char* fault = "has an unknown tag or type, or does not fit in the graph";
      if (size) fault = HasChildren(graph_.TagOf(node)) ? FaultInSlots(node) : FaultInBlob(node);
      if (fault != nullptr) return Concat("the node at word ", word, ' ', fault);
      references_[word] = 0;
      word += *size;
    }
    return std::nullopt;
  }

 private:
  static constexpr uint8_t kNoNode = UINT8_MAX;

  // In words.
  [[nodiscard]] std::optional<uint32_t> SizeOf(Value node) const {
    const uint32_t room = graph_.size() - node.word();
    const Header header = graph_.HeaderOf(node);
    if (room < 2 || header.tag() > Tag::kTensor) return std::nullopt;
    uint64_t size = 2;
    if (header.tag() == Tag::kObject) {
      if (static_cast<size_t>(header.type()) >= graph_.types().size()) return std::nullopt;
      size = std::max<uint64_t>(size, 1 + header.field_count());
    } else if (HasChildren(header.tag())) {
      size += graph_.ItemsOf(node).size();
    } else {
      size += (uint64_t{graph_.BytesOf(node).size()} + 3) / 4;
    }
    return size <= room ? std::optional(static_cast<uint32_t>(size)) : std::nullopt;
  }

  const char* FaultInSlots(Value node) {
    const std::span<const Value> slots = graph_.SlotsOf(node);
    const Type* type = graph_.FindType(node);
    if (type != nullptr && type->fields.size() != slots.size()) return "lacks its type's fields";
    if (IsMapping(graph_.TagOf(node)) && slots.size() % 2 != 0) return "has a key with no value";
    for (const Value child : slots) {
      if (child.is_small_int() || child.is_none() || child == Value::Bool(child.is_true()))
        continue;
      if (!child.is_node() || child.word() >= node.word() || references_[child.word()] == kNoNode) {
        return "points at something that is not an earlier node";
      }
      uint8_t& count = references_[child.word()];
      if (count > 0 && !graph_.HeaderOf(child).shared()) return "shares a node not marked shared";
      count = 1;
    }
    return nullptr;
  }

  [[nodiscard]] const char* FaultInBlob(Value node) const {
    const std::string_view bytes = graph_.BytesOf(node);
    const Tag tag = graph_.TagOf(node);
    if ((tag == Tag::kInt || tag == Tag::kFloat) && bytes.size() != 8) return "is not 8 bytes long";
    if (tag == Tag::kInt && Value::FitsSmallInt(graph_.IntOf(node))) return "stores a small int";
    const char* end = bytes.data() + bytes.size();
    const std::span<const char> padding(end, (4 - (bytes.size() % 4)) % 4);
    return std::ranges::any_of(padding, std::identity()) ? "is not padded with zeros" : nullptr;
  }

  const Graph& graph_;
  // By word: kNoNode, or whether the node that starts there has been pointed at.
  std::vector<uint8_t> references_;
};

}  // namespace

std::optional<std::string> FindFault(const Graph& graph) { return Verifier(graph).Run(); }

}  // namespace irlens
