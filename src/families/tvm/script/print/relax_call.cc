// Calls in Relax: operators with their attributes, and the ways to call out of Relax.

#include <algorithm>

#include "families/tvm/script/print/module.h"
#include "families/tvm/script/print/relax.h"
#include "graph/dtype.h"

namespace irlens {
namespace {

constexpr std::string_view kRelaxPrefix = "relax.";

struct CallParts {
  Value callee;
  // Without its prefix. Empty unless the callee is one of Relax's operators.
  std::string_view op;
  std::span<const Value> arguments;
  Value attrs;
  Value type_list;
  std::span<const Value> types;
  // Up to TVM 0.25, "no dtype" was spelled as void.
  bool void_is_none = false;
};

// An external function is called by its name alone.
SyntaxId Operand(Translator& t, Value value) {
  if (!t.Is(value, Concept::kExternFunc)) return t.Expr(value);
  return t.From(value, t.Expr(t.Get(value, "global_symbol")));
}

SyntaxId StartCall(Translator& t, const CallParts& parts, std::string_view name) {
  return t.Call(t.From(parts.callee, t.R(name)));
}

void AppendKeyword(Translator& t, SyntaxId call, std::string_view name, SyntaxId value) {
  if (value != kNoSyntax) t.Append(call, t.Keyword(name, value));
}

void AppendAttr(Translator& t, SyntaxId call, Value attrs, std::string_view field) {
  AppendKeyword(t, call, field, t.Expr(t.Get(attrs, field)));
}

bool IsVoidDataType(const Graph& graph, Value value) {
  return graph.TagOf(value) == Tag::kDataType &&
         DataTypeName(graph.BlobAs<DLDataType>(value)).empty();
}

void AppendAttrs(Translator& t, SyntaxId call, const CallParts& parts) {
  if (t.Is(parts.attrs, "ir.DictAttrs")) {
    for (const auto& [key, value] : AttrEntries(t, parts.attrs)) {
      AppendKeyword(t, call, t.StringOf(key), t.Expr(value));
    }
    return;
  }
  const Type* type = t.graph().FindType(parts.attrs);
  if (type == nullptr) return;
  const std::span<const Value> values = t.graph().FieldsOf(parts.attrs);
  for (size_t i = 0; i < values.size(); ++i) {
    const std::string& name = type->fields[i].name;
    // TVM 0.27 dropped these, so they are shown only where an older program uses them.
    if (name.ends_with("axis_separators") && t.ItemsOf(values[i]).empty()) continue;
    const bool is_none = parts.void_is_none && IsVoidDataType(t.graph(), values[i]);
    AppendKeyword(t, call, name, is_none ? t.From(values[i], t.None()) : t.Expr(values[i]));
  }
}

bool PassesDestination(std::string_view op) {
  return op == "call_tir" || op == "call_dps_packed" || op == "call_tir_inplace" ||
         op == "call_tir_with_grad" || op == "dist.call_tir_local_view";
}

SyntaxId DestinationPassingCall(Translator& t, const CallParts& parts) {
  const Value output = parts.types[0];
  const bool has_several = t.Is(output, Concept::kTupleType);
  const std::span<const Value> outputs =
      has_several ? t.ItemsOf(t.Get(output, Part::kFields)) : parts.types;
  const bool is_distributed =
      parts.op == "call_tir" &&
      std::ranges::any_of(outputs, [&](Value type) { return IsDTensorType(t, type); });

  const SyntaxId call = StartCall(t, parts, is_distributed ? "dist.call_tir" : parts.op);
  t.Append(call, Operand(t, parts.arguments[0]));
  t.Append(call, t.Expr(parts.arguments[1]));
  AppendKeyword(t, call, "out_ty",
                has_several ? t.From(output, t.List(t.Exprs(outputs))) : t.Expr(output));
  if (t.Is(parts.attrs, "relax.attrs.CallTIRWithGradAttrs") &&
      t.EntriesOf(t.Get(parts.attrs, "te_grad_kwargs")).empty()) {
    AppendAttr(t, call, parts.attrs, "te_grad_name");
  } else {
    AppendAttrs(t, call, parts);
  }
  // Older releases pass symbolic variables apart from the other arguments.
  if (parts.arguments.size() == 3) AppendKeyword(t, call, "tir_vars", t.Expr(parts.arguments[2]));
  return call;
}

SyntaxId FormattingCall(Translator& t, const CallParts& parts, size_t format_position) {
  const SyntaxId call = StartCall(t, parts, parts.op);
  const std::vector<SyntaxId> arguments = t.Exprs(parts.arguments);
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (i != format_position) t.Append(call, arguments[i]);
  }
  AppendKeyword(t, call, "format", arguments[format_position]);
  return call;
}

SyntaxId HintOnDevice(Translator& t, const CallParts& parts) {
  const SyntaxId call = StartCall(t, parts, parts.op);
  t.Append(call, t.Expr(parts.arguments[0]));
  const SyntaxId device = t.Call(t.R("device"));
  AppendAttr(t, device, parts.attrs, "device_type");
  AppendAttr(t, device, parts.attrs, "index");
  t.Append(call, device);
  t.Append(call, t.Expr(t.Get(parts.attrs, "memory_scope")));
  return call;
}

SyntaxId PlainCall(Translator& t, const CallParts& parts) {
  const bool is_packed = t.Is(parts.callee, Concept::kExternFunc);
  SyntaxId call = kNoSyntax;
  if (is_packed) {
    call = t.Call(t.R("call_packed"), {Operand(t, parts.callee)});
  } else {
    call = parts.op.empty() ? t.Call(t.Expr(parts.callee)) : StartCall(t, parts, parts.op);
  }
  for (size_t i = 0; i < parts.arguments.size(); ++i) {
    t.Append(call, i == 0 ? Operand(t, parts.arguments[i]) : t.Expr(parts.arguments[i]));
  }
  if (is_packed && !parts.attrs.is_none()) {
    AppendKeyword(t, call, "attrs_type_key", t.From(parts.attrs, t.String(t.KeyOf(parts.attrs))));
  }
  const SyntaxId destination =
      parts.op == "to_vdevice" ? VDeviceString(t, t.Get(parts.attrs, "dst_vdevice")) : kNoSyntax;
  if (destination == kNoSyntax) AppendAttrs(t, call, parts);
  AppendKeyword(t, call, "dst_vdevice", destination);
  if (!parts.types.empty()) {
    AppendKeyword(t, call, "ty_args", t.From(parts.type_list, t.Tuple(t.Exprs(parts.types))));
  }
  return call;
}

// Since TVM 0.26, TIR and Relax share one type of call.
bool IsRelaxCall(Translator& t, Value call, Value callee) {
  if (!t.Is(call, "ir.Call")) return t.Is(call, "relax.expr.Call");
  if (t.Is(callee, Concept::kOp)) return OpName(t, callee).starts_with(kRelaxPrefix);
  if (t.dialect() == Dialect::kTir) return false;
  return !t.Is(callee, Concept::kGlobalVar) ||
         t.Is(t.Get(callee, Part::kTypeOf), "relax.FuncType") ||
         !t.Is(t.Get(call, Part::kTypeOf), "ir.PrimType");
}

SyntaxId RelaxCall(Translator& t, Value call) {
  CallParts parts;
  parts.callee = t.Get(call, Part::kCallee);
  if (!IsRelaxCall(t, call, parts.callee)) return kNoSyntax;
  t.SetDialect(Dialect::kRelax);
  if (const std::string_view op = OpName(t, parts.callee); op.starts_with(kRelaxPrefix)) {
    parts.op = op.substr(kRelaxPrefix.size());
  }
  parts.arguments = t.ItemsOf(t.Get(call, Part::kArguments));
  parts.attrs = t.Get(call, Part::kAttrs);
  parts.type_list = t.GetAny(call, {"ty_args", "sinfo_args"});
  parts.types = t.ItemsOf(parts.type_list);
  parts.void_is_none = t.Is(call, "relax.expr.Call");

  const size_t count = parts.arguments.size();
  if (PassesDestination(parts.op) && (count == 2 || count == 3) && parts.types.size() == 1) {
    return DestinationPassingCall(t, parts);
  }
  if (parts.op == "print" && count >= 1) return FormattingCall(t, parts, 0);
  if (parts.op == "assert_op" && count >= 2) return FormattingCall(t, parts, 1);
  if (parts.op == "hint_on_device" && count == 1 &&
      t.Is(parts.attrs, "relax.attrs.HintOnDeviceAttrs")) {
    return HintOnDevice(t, parts);
  }
  return PlainCall(t, parts);
}

}  // namespace

void AddRelaxCallRules(Rules& rules) {
  rules.Expr(Concept::kCall, RelaxCall, Dialect::kRelax);
  rules.Expr(Concept::kCall, RelaxCall);
}

}  // namespace irlens
