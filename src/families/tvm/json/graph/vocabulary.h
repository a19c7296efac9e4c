#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "graph/byte_vector.h"
#include "graph/schema.h"

namespace irlens {

// What the "type" of a node stands for.
struct NodeForm {
  std::string key;
  Tag tag;
  // For an object.
  const Type* type = nullptr;
  // For each field, how TVM's writer leads up to its value: `{"a":` or `,"b":`.
  std::vector<std::string> lead_ins;
};

// The type keys met in one file. A small cache in front keeps the usual lookup to one compare.
class Vocabulary {
 public:
  // `own_types` come before the schema's.
  Vocabulary(const Schema& schema, const TypesByKey& own_types)
      : schema_(schema), own_types_(own_types) {}

  // Null for an unknown key.
  const NodeForm* Find(std::string_view key) {
    const NodeForm*& cached = cache_[CacheSlot(key)];
    if (cached == nullptr || !SameBytes(cached->key, key)) cached = FindUncached(key);
    return cached;
  }

  [[nodiscard]] std::vector<const Type*> TypesMet() const;

 private:
  static constexpr int kCacheBits = 10;

  static size_t CacheSlot(std::string_view key) {
    // The cache goes by a key's last bytes, since many keys share a prefix such as "tirx.".
    uint32_t mixed = static_cast<uint32_t>(key.size());
    if (key.size() >= 4) {
      mixed += LoadUnaligned<uint32_t>(&key[key.size() - 4]) +
               (31U * static_cast<unsigned char>(key[key.size() / 2]));
    }
    return (mixed * 0x9E3779B1U) >> (32 - kCacheBits);
  }

  const NodeForm* FindUncached(std::string_view key);

  const Schema& schema_;
  const TypesByKey& own_types_;
  std::array<const NodeForm*, size_t{1} << kCacheBits> cache_{};
  std::map<std::string, NodeForm, std::less<>> forms_;
};

}  // namespace irlens
