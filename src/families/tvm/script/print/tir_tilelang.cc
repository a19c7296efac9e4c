// TileLang's layouts. Its own printer leaves them to the metadata, where no diff can show them.

#include "families/tvm/script/print/tir.h"
#include "families/tvm/script/print/tir_exprs.h"
#include "families/tvm/script/print/tir_nodes.h"
#include "families/tvm/script/print/tir_scope.h"

namespace irlens::tir {
namespace {

// `lambda i, j: result`. Early builds do not store the indices, which are then free variables.
SyntaxId Mapping(Translator& t, Value layout, std::string_view result) {
  const Value indices = t.Get(layout, "forward_vars");
  if (indices.is_none()) return Field(t, layout, result);
  t.Open(layout);
  std::vector<SyntaxId> parameters;
  for (const Value var : t.ItemsOf(indices)) parameters.push_back(t.Define(var));
  const Value replica = t.Get(layout, "replicate_var");
  if (!replica.is_none()) parameters.push_back(t.Define(replica));
  const SyntaxId body = Field(t, layout, result);
  t.Close();
  return t.Lambda(parameters, body);
}

SyntaxId Constructor(Translator& t, Value layout) {
  const SyntaxId call = t.Call(t.T(KindOf(t, layout)), {Field(t, layout, "input_size")});
  if (t.Get(layout, "forward_thread").is_none()) {
    t.Append(call, Mapping(t, layout, "forward_index"));
    return call;
  }
  t.Append(call, t.Keyword("forward_thread_fn", Mapping(t, layout, "forward_thread")));
  t.Append(call, t.Keyword("forward_index_fn", Mapping(t, layout, "forward_index")));
  t.Append(call, t.Keyword("replicate", Field(t, layout, "replicate_size")));
  if (const Value threads = t.Get(layout, "thread_range"); !threads.is_none()) {
    t.Append(call, t.Keyword("thread_range", t.Expr(threads)));
  }
  return call;
}

// Every block of a kernel repeats its layouts, so each is written once, at the function's top.
SyntaxId Layout(Translator& t, Value layout) {
  const bool is_fragment = IsKind(t, layout, "Fragment");
  // A subtype has fields that this would not show.
  if (!is_fragment && !IsKind(t, layout, "Layout")) return kNoSyntax;
  if (t.habits().hides_layouts) return t.Metadata(layout);
  t.SetDialect(Dialect::kTir);
  const SyntaxId value = Constructor(t, layout);
  if (ScopeOf(t).function.is_none()) return value;
  return t.Later([&t, layout, value, is_fragment] {
    const size_t frame = ScopeOf(t).frame;
    const SyntaxId name = t.DefineNow(frame, layout, is_fragment ? "fragment" : "layout");
    t.AddDefinition(frame, layout, t.Assign(name, value));
    return t.Use(layout);
  });
}

}  // namespace

void AddTileLangRules(Rules& rules) { rules.Expr({"tl.Layout"}, Layout); }

}  // namespace irlens::tir
