#include "graph/field_check.h"

#include "graph/describe.h"
#include "graph/error.h"
#include "graph/text.h"

namespace irlens {
namespace {

constexpr size_t kLongContainer = 32;

const FieldType& ElementType(const FieldType& type, size_t slot) {
  return type.elements[slot & (type.elements.size() - 1)];
}

}  // namespace

// NOLINTNEXTLINE(misc-no-recursion): bounded by the depth of the declared type.
bool FieldChecker::ElementsFit(const FieldType& type, Value container) {
  const std::span<const Value> items = graph_.ItemsOf(container);
  const bool is_long = items.size() > kLongContainer;
  if (is_long && long_containers_passed_.contains({&type, container.bits()})) return true;
  for (size_t i = 0; i < items.size(); ++i) {
    if (!Fits(ElementType(type, i), items[i])) return false;
  }
  if (is_long) long_containers_passed_.emplace(&type, container.bits());
  return true;
}

void FieldChecker::Refuse(const Field& field, Value value) {
  std::string found = Describe(graph_, value);
  const Tag tag = graph_.TagOf(value);
  if (field.type.Allows(tag) && tag != Tag::kObject) {
    size_t slot = 0;
    while (Fits(ElementType(field.type, slot), graph_.ItemsOf(value)[slot])) ++slot;
    found += Concat(", one of them ", Describe(graph_, graph_.ItemsOf(value)[slot]));
  }
  throw Error(errc::kBadField, Concat("field ", Quote(field.name), " must be ",
                                      Printable(field.type.spelling), ", but holds ", found));
}

}  // namespace irlens
