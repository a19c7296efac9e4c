#include "family/family.h"

#include <algorithm>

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

std::vector<Symbol> FunctionsOf(const Graph& graph, const Family& family, Value scope) {
  std::vector<Symbol> symbols = family.SymbolsOf(graph, scope);
  for (size_t i = 0; i < symbols.size(); ++i) {
    if (!symbols[i].is_scope) continue;
    for (Symbol& inner : family.SymbolsOf(graph, symbols[i].value)) {
      inner.name = Concat(symbols[i].name, "::", inner.name);
      inner.steps.insert(inner.steps.begin(), symbols[i].steps.begin(), symbols[i].steps.end());
      symbols.push_back(std::move(inner));
    }
  }
  if (std::erase_if(symbols, [](const Symbol& symbol) { return symbol.is_scope; }) > 0) {
    std::ranges::stable_sort(symbols, {}, &Symbol::name);
  }
  return symbols;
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
