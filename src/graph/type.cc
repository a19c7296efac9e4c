#include "graph/type.h"

#include <algorithm>
#include <array>
#include <span>

#include "graph/byte_vector.h"
#include "graph/error.h"
#include "graph/text.h"

namespace irlens {
namespace {

constexpr std::array<std::string_view, 6> kKindNames = {"unsupported", "tree",       "var",
                                                        "dag",         "const-tree", "singleton"};
constexpr std::array<std::string_view, 4> kRoleNames = {"use", "ignore", "def",
                                                        "def-non-recursive"};

size_t IndexOfName(std::span<const std::string_view> names, std::string_view name,
                   std::string_view what) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) throw Error(errc::kBadSchema, Concat(Quote(name), " is not a ", what));
  return static_cast<size_t>(found - names.begin());
}

}  // namespace

std::optional<FieldIndex> Type::FindField(std::string_view name) const {
  // From the end: a subtype's field hides an inherited one of the same name.
  for (size_t i = fields.size(); i-- > 0;) {
    if (SameBytes(fields[i].name, name)) return static_cast<FieldIndex>(i);
  }
  return std::nullopt;
}

NodeKind ParseNodeKind(std::string_view name) {
  return static_cast<NodeKind>(IndexOfName(kKindNames, name, "node kind"));
}

Role ParseRole(std::string_view name) {
  return static_cast<Role>(IndexOfName(kRoleNames, name, "field role"));
}

std::string_view NodeKindName(NodeKind kind) { return kKindNames[static_cast<size_t>(kind)]; }

std::string_view RoleName(Role role) { return kRoleNames[static_cast<size_t>(role)]; }

std::vector<Child> DefaultChildren(const std::vector<Field>& fields) {
  std::vector<Child> children;
  for (size_t i = 0; i < fields.size(); ++i) {
    if (fields[i].role == Role::kIgnore) continue;
    children.push_back({static_cast<FieldIndex>(i), fields[i].role});
  }
  return children;
}

}  // namespace irlens
