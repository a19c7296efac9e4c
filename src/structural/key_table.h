#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "structural/compared_view.h"
#include "structural/digest.h"

namespace irlens {

// Gives nodes identities that outlast their addresses, for a graph whose nodes are dropped and
// copied in again.
class NodeOrigins {
 public:
  // The nodes from `word` up to the next such note are a copy of what `serial` stands for.
  void Note(uint32_t word, uint64_t serial);
  void ForgetFrom(uint32_t word);

  [[nodiscard]] Digest IdentityOf(Value node) const;

 private:
  using Origin = std::pair<uint32_t, uint64_t>;
  // Sorted by word.
  std::vector<Origin> origins_;
};

// Hashes and compares the keys of hash tables, under one choice of options. It remembers each node,
// so a key costs only the nodes that are new in it. Its hashes are not to be stored.
class KeyTable {
 public:
  enum class Verdict : uint8_t {
    kDifferent,
    kEqual,
    // Equal, but asking again will cost as much again.
    kRenamed,
  };

  KeyTable(const Graph& graph, const NodeOrigins& origins, CompareOptions options)
      : graph_(graph), origins_(origins), options_(std::move(options)) {}
  KeyTable(const KeyTable&) = delete;
  KeyTable& operator=(const KeyTable&) = delete;

  [[nodiscard]] const CompareOptions& options() const { return options_; }

  // Equal keys agree on it. In a key that could be renamed, all variables look alike.
  uint64_t Hash(Value key);
  // Tells such keys apart, but reads the whole key each time.
  [[nodiscard]] uint64_t FineHash(Value key) const;

  // As StructuralEqual. What the keys share is read only if a renaming could reach into it.
  Verdict Compare(Value lhs, Value rhs);

  // Must be called once the graph has dropped the nodes from `word` on.
  void ForgetFrom(uint32_t word);

 private:
  struct Summary {
    // With all variables alike, and with each as itself.
    uint64_t shape = 0;
    uint64_t exact = 0;
    // An earlier node that equals this one with no renaming, or None.
    Value twin;
    bool is_known = false;
    // There is a var or dag node in it.
    bool holds_paired = false;
    // There is a definition in it.
    bool binds = false;
  };

  static constexpr uint32_t kPageSize = 256;
  using Page = std::array<Summary, kPageSize>;

  Summary& SlotOf(Value node);
  Summary SummaryOf(Value value);
  // These put the children that have no summary yet on `pending_`, and are then to be redone.
  Summary Summarize(Value node);
  Summary SummarizeObject(Value object, const Type& type);
  Summary SummarizeMap(Value map);
  Summary OfChild(Value value);

  static Summary Constant(uint64_t hash) { return {hash, hash, Value::None(), true}; }
  static void Append(Summary& whole, const Summary& part);
  Value EarliestTwin(Value node);

  const Graph& graph_;
  const NodeOrigins& origins_;
  CompareOptions options_;
  ComparedView view_{graph_, options_};
  // A slot for every two words. Those from `slot_count_` on are blank.
  std::vector<std::unique_ptr<Page>> pages_;
  uint32_t slot_count_ = 0;
  std::vector<Value> pending_;
};

}  // namespace irlens
