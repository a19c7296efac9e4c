#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

// The words of a graph. npm/wasm/layout.ts mirrors this file.

namespace irlens {

static_assert(std::endian::native == std::endian::little);

enum class TypeId : uint32_t {};

enum class Tag : uint8_t {
  // A header, then one value a field.
  kObject,
  // A header, a count, then that many values. Maps alternate key and value.
  kArray,
  kList,
  kMap,
  kDict,
  // Blobs: a header, a byte count, then the bytes, zero-padded to a word.
  kInt,
  kFloat,
  kDataType,
  kDevice,
  kString,
  kBytes,
  kBigInt,
  kShape,
  kTensor,
  // Never stored: these live inside a Value.
  kNone,
  kBool,
};

constexpr bool IsSequence(Tag tag) { return tag == Tag::kArray || tag == Tag::kList; }
constexpr bool IsMapping(Tag tag) { return tag == Tag::kMap || tag == Tag::kDict; }
constexpr bool HasChildren(Tag tag) { return tag <= Tag::kDict; }

// The address of a stored node, or None, a bool or a small int held in place. An int that fits
// in place is never stored, so two values that are not nodes are equal just when their bits are.
class Value {
 public:
  constexpr Value() = default;

  static constexpr Value FromBits(uint32_t bits) { return Value(bits); }
  static constexpr Value None() { return {}; }
  static constexpr Value Bool(bool truth) { return Value(truth ? kTrue : kFalse); }
  static constexpr Value AtWord(uint32_t word) { return Value(word << 2); }
  static constexpr bool FitsSmallInt(int64_t number) {
    return number >= -(1 << 29) && number < (1 << 29);
  }
  static constexpr Value SmallInt(int64_t number) {
    return Value((static_cast<uint32_t>(number) << 2) | 1);
  }

  [[nodiscard]] constexpr uint32_t bits() const { return bits_; }
  [[nodiscard]] constexpr bool is_node() const { return (bits_ & 3) == 0; }
  [[nodiscard]] constexpr bool is_none() const { return bits_ == kNone; }
  [[nodiscard]] constexpr bool is_true() const { return bits_ == kTrue; }
  [[nodiscard]] constexpr bool is_small_int() const { return (bits_ & 3) == 1; }
  [[nodiscard]] constexpr int32_t small_int() const { return static_cast<int32_t>(bits_) >> 2; }
  [[nodiscard]] constexpr uint32_t word() const { return bits_ >> 2; }

  constexpr bool operator==(const Value&) const = default;

 private:
  static constexpr uint32_t kNone = 2;
  static constexpr uint32_t kFalse = 6;
  static constexpr uint32_t kTrue = 10;

  constexpr explicit Value(uint32_t bits) : bits_(bits) {}

  uint32_t bits_ = kNone;
};

// The first word of a node: tag (4 bits), referenced, shared, field count (8), type (18).
class Header {
 public:
  static constexpr uint32_t kMaxFields = 255;
  static constexpr uint32_t kMaxTypes = 1U << 18;

  constexpr explicit Header(uint32_t bits) : bits_(bits) {}
  constexpr explicit Header(Tag tag) : bits_(static_cast<uint32_t>(tag)) {}
  constexpr Header(TypeId type, uint32_t field_count)
      : bits_((static_cast<uint32_t>(type) << 14) | (field_count << 6)) {}

  [[nodiscard]] constexpr uint32_t bits() const { return bits_; }
  [[nodiscard]] constexpr Tag tag() const { return static_cast<Tag>(bits_ & 15); }
  [[nodiscard]] constexpr uint32_t field_count() const { return (bits_ >> 6) & kMaxFields; }
  [[nodiscard]] constexpr TypeId type() const { return static_cast<TypeId>(bits_ >> 14); }

  // False only when at most one stored value points here, so a traversal need not remember it.
  [[nodiscard]] constexpr bool shared() const { return (bits_ & kShared) != 0; }
  [[nodiscard]] constexpr Header WithOneMoreReference() const {
    return Header(bits_ | kReferenced | ((bits_ & kReferenced) << 1));
  }

  [[nodiscard]] constexpr bool SameTagAndType(Header other) const {
    return ((bits_ ^ other.bits_) & ~(kReferenced | kShared)) == 0;
  }

 private:
  static constexpr uint32_t kReferenced = 16;
  static constexpr uint32_t kShared = 32;

  uint32_t bits_;
};

template <typename T>
T LoadUnaligned(const void* bytes) {
  T result;
  std::memcpy(&result, bytes, sizeof(T));
  return result;
}

}  // namespace irlens
