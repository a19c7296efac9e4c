#include "family/family.h"

#include "graph/error.h"
#include "graph/module.h"
#include "graph/text.h"

namespace irlens {
namespace {

Symbol SymbolOf(const Graph& graph, Value module, const Member& member) {
  const FieldIndex members = graph.TypeOf(module).module->members;
  return {std::string(graph.BytesOf(member.name)),
          member.function,
          {{StepKind::kAttr, members, {}}, {StepKind::kMapItem, member.position, {}}},
          member.global == member.name ? Value::None() : member.global};
}

}  // namespace

Loaded Family::Load(Graph& /*graph*/, const PaddedText& /*text*/, const Schema* /*schema*/) const {
  throw Error(errc::kUnknownFormat, Concat("irlens cannot read ", facts_.title, " from a file"));
}

bool Family::IsScope(const Graph& graph, Value value) const {
  const Type* type = graph.FindType(value);
  return type != nullptr && type->module.has_value();
}

std::vector<Symbol> Family::SymbolsOf(const Graph& graph, Value scope) const {
  std::vector<Symbol> symbols;
  for (const Member& member : MembersByName(graph, scope)) {
    symbols.push_back(SymbolOf(graph, scope, member));
  }
  return symbols;
}

Loaded Family::CommonForm(Graph& /*graph*/, Value /*value*/, Value /*other*/) const {
  throw Error(errc::kSchemaMismatch, Concat(facts_.title, " compares only with its own kind"));
}

uint64_t Family::NativeHash(const Graph& /*graph*/, Value /*value*/,
                            const HashOptions& /*options*/) const {
  throw Error(errc::kUnknownHash,
              Concat(facts_.title, " has no hash of its own, only a fingerprint"));
}

Symbol SymbolAt(const Graph& graph, Value module, uint32_t entry) {
  const ModuleRule& rule = *graph.TypeOf(module).module;
  return SymbolOf(graph, module,
                  MemberAt(graph, graph.FieldOf(module, rule.members), entry, rule.name_field));
}

const Family& Families::Of(const Schema* schema) const {
  const std::string_view name = schema != nullptr ? schema->family : kOwnFamily;
  for (const Family* family : all_) {
    if (family->facts().name == name) return *family;
  }
  throw Error(errc::kInternal, Concat("the family ", Quote(name), " is not in the registry"));
}

const Family& Families::Of(const Graph& graph, Value value) const {
  const Type* type = graph.FindType(value);
  return type != nullptr ? Of(*type) : host();
}

}  // namespace irlens
