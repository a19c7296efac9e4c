#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace irlens {

// Programs branch on these, so a code keeps its spelling once released.
namespace errc {
inline constexpr std::string_view kSyntax = "syntax";
inline constexpr std::string_view kUnknownFormat = "unknown-format";
inline constexpr std::string_view kBadGraph = "bad-graph";
inline constexpr std::string_view kBadIndex = "bad-index";
inline constexpr std::string_view kBadField = "bad-field";
inline constexpr std::string_view kBadTensor = "bad-tensor";
inline constexpr std::string_view kBadValue = "bad-value";
inline constexpr std::string_view kBadSchema = "bad-schema";
inline constexpr std::string_view kBadDefinition = "bad-definition";
inline constexpr std::string_view kBadArgument = "bad-argument";
inline constexpr std::string_view kCycle = "cycle";
inline constexpr std::string_view kUndefinedFunction = "undefined-function";
inline constexpr std::string_view kUnknownType = "unknown-type";
inline constexpr std::string_view kUnknownRelease = "unknown-release";
inline constexpr std::string_view kUnknownHash = "unknown-hash";
inline constexpr std::string_view kAmbiguousRelease = "ambiguous-release";
inline constexpr std::string_view kSchemaMismatch = "schema-mismatch";
inline constexpr std::string_view kShapeMismatch = "shape-mismatch";
inline constexpr std::string_view kNotComparable = "not-comparable";
inline constexpr std::string_view kLimit = "limit";
inline constexpr std::string_view kOutOfMemory = "out-of-memory";
inline constexpr std::string_view kInternal = "internal";
}  // namespace errc

// Both count from 1.
struct TextPosition {
  uint32_t line;
  uint32_t column;
};

// Bad input. The message already names the place; the members repeat it for programs.
class Error : public std::runtime_error {
 public:
  Error(std::string_view error_code, const std::string& message)
      : std::runtime_error(message), code(error_code) {}

  std::string_view code;
  std::optional<TextPosition> position;
  std::optional<uint32_t> node_index;
};

// A type that has no comparison, or a module with a function that has no name.
inline bool IsRefusalToCompare(const Error& error) {
  return error.code == errc::kNotComparable || error.code == errc::kBadField;
}

}  // namespace irlens
