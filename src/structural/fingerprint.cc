#include "structural/fingerprint.h"

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <tuple>
#include <vector>

#include "graph/describe.h"
#include "graph/module.h"
#include "graph/node_table.h"
#include "structural/compared_view.h"
#include "structural/constants.h"
#include "structural/defined_vars.h"
#include "structural/frame_stack.h"
#include "structural/map_keys.h"
#include "structural/scopes.h"

namespace irlens {
namespace {

// A Merkle digest. A var or dag node adds the order in which it was first met, and keeps that
// digest at every later occurrence. Tags and type keys seed the hash.
// NOLINTBEGIN(misc-no-recursion): only Outliner() recurses, and one level deep.
class Fingerprinter {
 public:
  enum class Variables : uint8_t { kNumbered, kAlike };

  // With `identity`, free variables and singletons count by it in place of their names.
  Fingerprinter(const Graph& graph, const CompareOptions& options, Variables variables,
                Identity identity = {}, Constants* constants = nullptr)
      : graph_(graph),
        view_(graph, options),
        numbered_(variables != Variables::kAlike),
        identity_(std::move(identity)),
        constants_(constants) {}

  Digest Run(Value root) {
    root_ = root;
    Enter(root, view_.RootDefMode());
    const bool is_plain = view_.is_plain();
    while (!frames_.empty()) {
      Frame& frame = frames_.back();
      if (frame.mode == Mode::kFields && is_plain) AddKnownFields(frame);
      if (frame.next < frame.count) {
        EnterNextPart(frame);
      } else {
        Leave();
      }
    }
    const Digest result = DigestOfParts(parts_, 0);
    parts_.clear();
    return result;
  }

 private:
  enum class Mode : uint8_t { kFields, kItems, kRecord, kPlanned };
  static constexpr size_t kMostRecordKeys = 8;

  // Parts that need no hashing: a number, with one of these to say what it is.
  enum Marker : uint8_t { kInPlace = 1, kWidenedType, kOrder };

  struct Frame {
    Value node;
    const Type* type;
    const Child* children;
    uint32_t next;
    uint32_t count;
    uint32_t first_part;
    DefMode def_mode;
    Mode mode;
    bool remember;
  };

  // A value to digest, or else a digest already known.
  struct Planned {
    std::optional<Value> value;
    DefMode def_mode;
    Digest digest;
  };

  // Entries are visited in an order that renaming and reordering cannot change.
  struct Entry {
    enum class Rank : uint8_t { kContent, kSeen, kUnseen };
    Rank rank;
    Digest key;
    Digest tie_break;
    uint32_t position;

    auto operator<=>(const Entry&) const = default;
  };

  // Pushes the digest of `value` on parts_, now or when the frame it opens is left.
  [[gnu::always_inline]] void Enter(Value value, DefMode def_mode, bool recurs = false) {
    value = view_.Unwrapped(value);
    if (!HasChildren(graph_.TagOf(value))) {
      parts_.push_back(DigestOfScalar(value));
      return;
    }
    const Header header = graph_.HeaderOf(value);
    const bool remember = recurs || view_.MayRecur(header) || !numbered_;
    if (const Digest* known = remember ? Known(value) : nullptr) {
      parts_.push_back(*known);
      return;
    }
    Frame& frame = frames_.Push();
    frame = {value,    nullptr,      nullptr, 0, 0, static_cast<uint32_t>(parts_.size()),
             def_mode, Mode::kItems, remember};
    if (header.tag() == Tag::kObject) {
      frame.type = &graph_.types()[header.type()];
      const std::span<const Child> children = view_.Children(value, *frame.type);
      frame.children = children.data();
      frame.count = static_cast<uint32_t>(children.size());
      frame.mode = Mode::kFields;
      if (frame.type->is_scope && numbered_) unopened_scopes_.push_back(value);
      if (frame.type->module) PlanModule(frame, children);
    } else if (IsSequence(header.tag())) {
      frame.count = static_cast<uint32_t>(graph_.ItemsOf(value).size());
    } else if (!PlanRecord(frame)) {
      PlanMap(frame);
    }
  }

  // Most fields are scalars, or types and variables that were met before. This takes a run of them
  // in one tight loop.
  [[gnu::always_inline]] void AddKnownFields(Frame& frame) {
    const Value* const fields = graph_.FieldsOf(frame.node).data();
    uint32_t next = frame.next;
    for (; next < frame.count; ++next) {
      const Value value = fields[frame.children[next].field];
      if (!value.is_node()) {
        parts_.push_back({value.bits(), kInPlace});
        continue;
      }
      const Digest* known = graph_.HeaderOf(value).shared() ? known_.Find(value) : nullptr;
      if (known == nullptr) break;
      parts_.push_back(*known);
    }
    frame.next = next;
  }

  const Digest* Known(Value node) {
    const Digest* known = known_.Find(node);
    return known != nullptr || constants_ == nullptr ? known : constants_->KnownDigest(node);
  }

  void Remember(Value node, Digest digest) {
    known_.Set(node, digest);
    if (constants_ != nullptr) constants_->NoteDigest(node, digest);
  }

  Digest DigestOfScalar(Value value) {
    if (!value.is_node()) return {value.bits(), kInPlace};
    const Header header = graph_.HeaderOf(value);
    if (const Digest* known = header.shared() ? Known(value) : nullptr) return *known;
    const Digest digest = DigestOfBytes(view_.Content(value), static_cast<uint64_t>(header.tag()));
    if (header.shared()) Remember(value, digest);
    return digest;
  }

  void EnterNextPart(Frame& frame) {
    const uint32_t i = frame.next++;
    if (frame.mode == Mode::kItems) {
      Enter(graph_.ItemsOf(frame.node)[i], frame.def_mode);
    } else if (frame.mode == Mode::kRecord) {
      const auto [key, value] = records_.back();
      records_.pop_back();
      parts_.push_back(key);
      Enter(value, frame.def_mode, view_.PartsMayRecur(graph_.HeaderOf(frame.node)));
    } else if (frame.mode == Mode::kFields) {
      const Child child = frame.children[i];
      const Value value = graph_.FieldOf(frame.node, child.field);
      if (const auto widened = view_.WidenedType(*frame.type, child.field, value)) {
        parts_.push_back({*widened, kWidenedType});
      } else {
        Enter(value, DefModeOfChild(*frame.type, child.role, frame.def_mode));
      }
    } else {
      const Planned part = planned_.back();
      planned_.pop_back();
      if (part.value) {
        Enter(*part.value, part.def_mode, view_.PartsMayRecur(graph_.HeaderOf(frame.node)));
      } else {
        parts_.push_back(part.digest);
      }
    }
  }

  void Leave() {
    const Frame& frame = frames_.Pop();
    const Tag tag = graph_.TagOf(frame.node);
    if (frame.type != nullptr) {
      if (numbered_ && frame.type->is_paired()) parts_.push_back({paired_nodes_++, kOrder});
      if (CountsByName(frame.node, frame.def_mode)) parts_.push_back(DigestOfName(frame.node));
    } else if (frame.mode == Mode::kPlanned) {
      SortEntryParts(frame.first_part);
    }
    const Digest digest =
        DigestOfParts(std::span(parts_).subspan(frame.first_part),
                      frame.type != nullptr ? frame.type->key_hash : static_cast<uint64_t>(tag));
    parts_.erase(parts_.begin() + frame.first_part, parts_.end());
    parts_.push_back(digest);
    if (frame.remember) Remember(frame.node, digest);
  }

  bool CountsByName(Value object, DefMode def_mode) {
    const NodeKind kind = graph_.TypeOf(object).kind;
    if (kind == NodeKind::kSingleton) return true;
    if (kind != NodeKind::kVar || def_mode != DefMode::kNone || !numbered_ ||
        view_.options().map_free_vars) {
      return false;
    }
    // It may yet be defined in a map entry that comparison would visit first.
    if (!defined_) defined_ = DefinedVars(view_, root_);
    return !defined_->Contains(object);
  }

  [[nodiscard]] Digest DigestOfName(Value object) const {
    if (identity_ && !graph_.TypeOf(object).known_by_name) return identity_(object);
    return DigestOfBytes(NameOf(graph_, object).value_or(""), static_cast<uint64_t>(Tag::kString));
  }

  // The parts are key, value, key, value... Sorting them makes a map's digest the same whether
  // or not its keys had been seen when it was visited.
  void SortEntryParts(size_t first) {
    pairs_.clear();
    for (size_t i = first; i < parts_.size(); i += 2) pairs_.emplace_back(parts_[i], parts_[i + 1]);
    if (std::ranges::is_sorted(pairs_)) return;
    std::ranges::sort(pairs_);
    for (const auto& [key, value] : pairs_) {
      parts_[first++] = key;
      parts_[first++] = value;
    }
  }

  // A record, whose keys are all strings, needs no ranking. Its entries wait on a stack, in the
  // order that SortEntryParts would give.
  bool PlanRecord(Frame& frame) {
    const std::span<const Value> items = graph_.ItemsOf(frame.node);
    if (items.size() > 2 * kMostRecordKeys || view_.ignores_attrs()) return false;
    std::array<std::pair<Digest, Value>, kMostRecordKeys> entries;
    size_t count = 0;
    for (size_t i = 0; i < items.size(); i += 2, ++count) {
      if (graph_.TagOf(items[i]) != Tag::kString) return false;
      const Digest key = DigestOfScalar(items[i]);
      size_t at = count;
      for (; at > 0 && entries[at - 1].first < key; --at) entries[at] = entries[at - 1];
      entries[at] = {key, items[i + 1]};
    }
    records_.insert(records_.end(), entries.begin(),
                    entries.begin() + static_cast<ptrdiff_t>(count));
    frame.mode = Mode::kRecord;
    frame.count = static_cast<uint32_t>(count);
    return true;
  }

  [[gnu::noinline]] void PlanMap(Frame& frame) {
    entries_.clear();
    for (uint32_t i = 0; i < graph_.EntryCount(frame.node); ++i) {
      if (!view_.IgnoresKey(graph_.KeyAt(frame.node, i))) entries_.push_back(Rank(frame.node, i));
    }
    std::ranges::sort(entries_, std::greater());
    const DefMode key_region = view_.options().map_key_vars ? DefMode::kRecursive : DefMode::kNone;
    for (const Entry& entry : entries_) {
      planned_.push_back({graph_.ValueAt(frame.node, entry.position), frame.def_mode, {}});
      if (entry.rank == Entry::Rank::kUnseen) {
        planned_.push_back({graph_.KeyAt(frame.node, entry.position), key_region, {}});
      } else {
        planned_.push_back({std::nullopt, key_region, entry.key});
      }
    }
    frame.mode = Mode::kPlanned;
    frame.count = static_cast<uint32_t>(2 * entries_.size());
  }

  Entry Rank(Value map, uint32_t position) {
    const Value key = graph_.KeyAt(map, position);
    if (!HasChildren(graph_.TagOf(key))) {
      return {Entry::Rank::kContent, DigestOfScalar(key), Outline(map, position), position};
    }
    if (!IsIdentityKey(graph_, key)) {
      // An outline leaves out what such keys hold, or it would need an outliner of its own.
      const Digest content = numbered_ ? Outliner().Run(KeyContent(graph_, key)) : Digest();
      return {Entry::Rank::kContent,
              DigestOfParts({&content, 1}, graph_.TypeOf(key).key_hash),
              {},
              position};
    }
    if (!numbered_) return {Entry::Rank::kUnseen, {}, {}, position};
    const Type* type = graph_.FindType(key);
    const Digest* seen = type != nullptr && type->is_paired() ? known_.Find(key) : nullptr;
    if (seen != nullptr) return {Entry::Rank::kSeen, *seen, {}, position};
    if (const auto order = OrderInScope(key)) {
      return {Entry::Rank::kUnseen, {*order, kOrder}, {}, position};
    }
    const bool named =
        type != nullptr && !view_.options().map_key_vars && CountsByName(key, DefMode::kNone);
    return {Entry::Rank::kUnseen, named ? DigestOfName(key) : Outliner().Run(key),
            Outline(map, position), position};
  }

  // Only keys need this: any other early use is numbered where it stands, as a definition is.
  std::optional<uint32_t> OrderInScope(Value key) {
    for (const Value scope : unopened_scopes_) scopes_.Open(scope);
    unopened_scopes_.clear();
    const ScopeDefinitions::Definition* definition = scopes_.Find(key);
    return definition != nullptr ? definition->order : std::nullopt;
  }

  // Orders the entries whose keys are alike but distinct.
  Digest Outline(Value map, uint32_t position) {
    if (!numbered_ || !IsIdentityKey(graph_, graph_.KeyAt(map, position))) return {};
    return Outliner().Run(graph_.ValueAt(map, position));
  }

  // It needs no outliner of its own, so calls nest one deep.
  Fingerprinter& Outliner() {
    if (!outliner_) {
      outliner_ = std::make_unique<Fingerprinter>(graph_, view_.options(), Variables::kAlike);
    }
    return *outliner_;
  }

  [[gnu::noinline]] void PlanModule(Frame& frame, std::span<const Child> children) {
    const size_t first = planned_.size();
    for (const Child child : children) {
      planned_.push_back({graph_.FieldOf(frame.node, child.field),
                          DefModeOfChild(*frame.type, child.role, frame.def_mode),
                          {}});
    }
    const std::vector<Member> members = MembersByName(graph_, frame.node);
    const bool binds = frame.type->module->binds;
    for (const Member& member : members) {
      planned_.push_back({binds ? member.global : member.name, DefMode::kRecursive, {}});
    }
    for (const Member& member : members) planned_.push_back({member.function, frame.def_mode, {}});
    std::ranges::reverse(std::span(planned_).subspan(first));
    frame.mode = Mode::kPlanned;
    frame.count = static_cast<uint32_t>(planned_.size() - first);
  }

  const Graph& graph_;
  ComparedView view_;
  bool numbered_;
  Identity identity_;
  Constants* constants_;
  Value root_;
  FrameStack<Frame> frames_;
  std::vector<Digest> parts_;
  // A stack: the next part is last.
  std::vector<Planned> planned_;
  std::vector<std::pair<Digest, Value>> records_;
  NodeMap<Digest> known_;
  uint32_t paired_nodes_ = 0;
  std::optional<NodeSet> defined_;
  ScopeDefinitions scopes_{view_};
  std::vector<Value> unopened_scopes_;
  std::unique_ptr<Fingerprinter> outliner_;

  // Scratch space, kept to spare allocations.
  std::vector<Entry> entries_;
  std::vector<std::pair<Digest, Digest>> pairs_;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

Digest Fingerprint(const Graph& graph, Value value, const CompareOptions& options,
                   Constants* constants) {
  return Fingerprinter(graph, options, Fingerprinter::Variables::kNumbered, {}, constants)
      .Run(value);
}

Digest LocalFingerprint(const Graph& graph, Value value, const CompareOptions& options,
                        Identity identity, Constants* constants) {
  if (!identity) identity = [](Value node) { return Digest{node.bits(), 0}; };
  return Fingerprinter(graph, options, Fingerprinter::Variables::kNumbered, std::move(identity),
                       constants)
      .Run(value);
}

struct Outlines::State {
  explicit State(const Graph& graph) : outliner(graph, options, Fingerprinter::Variables::kAlike) {}

  CompareOptions options;
  Fingerprinter outliner;
};

Outlines::Outlines(const Graph& graph) : state_(std::make_unique<State>(graph)) {}
Outlines::~Outlines() = default;

Digest Outlines::Of(Value value) { return state_->outliner.Run(value); }

}  // namespace irlens
