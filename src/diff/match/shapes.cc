#include "diff/match/shapes.h"

#include "structural/digest.h"

namespace irlens {
namespace {

// Odd, so that it has Shapes::kHasVariables.
constexpr uint64_t kVariable = 0x7661726961626C65;

// The nodes nearest the root tell statements and functions apart, and the limits keep a subgraph
// that many of them share from being read whole for each.
constexpr size_t kMostNodesInHeaderSketch = 128;
constexpr size_t kMostNodesInFunctionSketch = 4096;

}  // namespace

Shapes::Digests Shapes::Work(Value value) {
  if (!HasChildren(graph_.TagOf(value))) {
    const uint64_t digest = DigestOfLeaf(value);
    return {digest, digest};
  }
  pending_.assign(1, value);
  while (!pending_.empty()) {
    const Value node = pending_.back();
    if (digests_.Find(node) != nullptr || TryToDigest(node)) pending_.pop_back();
  }
  return *digests_.Find(value);
}

// False if it has queued children that must come first.
bool Shapes::TryToDigest(Value node) {
  const size_t waiting = pending_.size();
  const Tag tag = graph_.TagOf(node);
  auto header = static_cast<uint64_t>(tag);
  uint64_t has_variables = 0;
  if (tag == Tag::kObject) {
    const TypeOutline& outline = outline_.Of(graph_.TypeOf(node));
    header = outline.is_variable ? kVariable : graph_.TypeOf(node).key_hash;
    has_variables = static_cast<uint64_t>(outline.is_variable || outline.is_operation);
  }
  uint64_t blocks = 0;
  ForEachSlot(node, [&](const Slot& slot) {
    if (slot.section == Section::kDerived) {
      has_variables |= static_cast<uint64_t>(slot.role != Role::kUse);
      return;
    }
    Digests child{kVariable, kVariable};
    if (!HasChildren(graph_.TagOf(slot.value))) {
      child.header = child.whole = DigestOfLeaf(slot.value);
    } else if (!IsAnonymous(slot)) {
      const Digests* known = digests_.Find(slot.value);
      if (known == nullptr) return pending_.push_back(slot.value);
      child = *known;
    }
    has_variables |= child.whole & kHasVariables;
    if (IsMapping(tag)) {
      // A sum, since order does not count.
      const uint64_t key = HasChildren(graph_.TagOf(slot.key)) ? kVariable : DigestOfLeaf(slot.key);
      header += Blend(key, Blend(child.whole, 0));
    } else if (slot.section == Section::kHeader && !slot.is_core) {
      header = Blend(header, child.whole);
    } else {
      if (slot.is_core) header = Blend(header, child.header);
      blocks = Blend(blocks, child.whole);
    }
  });
  if (pending_.size() > waiting) return false;
  digests_.Set(node, {header, (Blend(Blend(header, 0), blocks) << 1) | has_variables});
  return true;
}

uint64_t Shapes::DigestOfLeaf(Value leaf) {
  if (!leaf.is_node()) return Blend(leaf.bits(), kVariable) << 1;
  RecentLeaf& recent = recent_leaves_[(leaf.bits() / sizeof(Value)) % recent_leaves_.size()];
  if (recent.leaf == leaf) return recent.digest;
  const std::string_view bytes = view_.Content(leaf);
  const bool is_long = bytes.size() >= ComparedView::kLongBlob;
  if (const Digests* known = is_long ? digests_.Find(leaf) : nullptr) return known->whole;
  const uint64_t digest = DigestOfBytes(bytes, static_cast<uint64_t>(graph_.TagOf(leaf))).low << 1;
  if (is_long) digests_.Set(leaf, {digest, digest});
  recent = {leaf, digest};
  return digest;
}

// None unless just one field of its header is used, and holds anything.
Value Shapes::OnlyOperandOf(Value node) {
  if (graph_.FindType(node) == nullptr) return {};
  Value only;
  int count = 0;
  ForEachSlot(node, [&](const Slot& slot) {
    if (slot.section != Section::kHeader || slot.role != Role::kUse || slot.value.is_none()) return;
    only = slot.value;
    ++count;
  });
  return count == 1 ? only : Value();
}

Value Shapes::VariableIn(Value value) {
  if (!outline_.IsVariable(value)) value = OnlyOperandOf(value);
  return outline_.IsVariable(value) ? value : Value();
}

Sketch Shapes::SketchOf(Value root, bool with_blocks) {
  const size_t most = with_blocks ? kMostNodesInFunctionSketch : kMostNodesInHeaderSketch;
  Sketch sketch;
  std::vector<Value>& queue = queue_;
  queue.assign(1, root);
  for (size_t i = 0; i < queue.size(); ++i) {
    const Value node = queue[i];
    sketch.Add(OfHeader(node));
    const Type* type = graph_.FindType(node);
    if (type != nullptr) sketch.Add(type->key_hash);
    // A constant is one feature, however it is stored.
    if ((type != nullptr && type->literal) || queue.size() == most ||
        graph_.SlotsOf(node).size() > most)
      continue;
    ForEachSlot(node, [&](const Slot& slot) {
      const bool counts =
          slot.section == Section::kHeader || (with_blocks && slot.section != Section::kDerived);
      if (counts && queue.size() < most && !slot.value.is_none() && !IsAnonymous(slot))
        queue.push_back(slot.value);
    });
  }
  return sketch;
}

}  // namespace irlens
