#include <algorithm>
#include <array>
#include <string>

#include "families/tvm/script/print/llvm_intrinsics.h"
#include "families/tvm/script/print/tir.h"
#include "families/tvm/script/print/tir_buffers.h"
#include "families/tvm/script/print/tir_exprs.h"
#include "families/tvm/script/print/tir_nodes.h"
#include "families/tvm/script/print/tir_operators.h"
#include "families/tvm/script/print/tir_types.h"

namespace irlens::tir {
namespace {

// The intrinsics whose first argument in the text is their result's type.
constexpr auto kTypeFirst = std::to_array<std::string_view>({"call_extern",
                                                             "call_llvm_intrin",
                                                             "call_llvm_pure_intrin",
                                                             "call_pure_extern",
                                                             "dp4a",
                                                             "get_active_lane_mask",
                                                             "masked_load",
                                                             "mma_fill",
                                                             "mma_store",
                                                             "ptx_cp_async",
                                                             "ptx_cp_async_bulk",
                                                             "ptx_ldmatrix",
                                                             "ptx_mma",
                                                             "ptx_mma_sp",
                                                             "reinterpret",
                                                             "s_tir.cp_async_raw",
                                                             "type_annotation",
                                                             "vectorcombine",
                                                             "vectorhigh",
                                                             "vectorlow"});

// How the start of an operator's name is spelled in a script. The first that fits is used.
constexpr auto kPrefixes = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"tl.tileop.", ""},
    {"tl.", ""},
    {"tvm_call_packed", "call_packed"},
    {"tvm_call_cpacked", "call_cpacked"},
    {"mma_", "cuda.mma_"},
    {"simdgroup_", "metal.simdgroup_"},
    {"make_filled_simdgroup_", "metal.make_filled_simdgroup_"},
    {"timer_init_cuda", "cuda.timer_init"},
    {"timer_start_cuda", "cuda.timer_start"},
    {"timer_end_cuda", "cuda.timer_end"},
    {"timer_finalize_cuda", "cuda.timer_finalize"},
    {"cuda.iket_", "cuda.iket."},
    {"cuda.tcgen05_", "cuda.tcgen05."},
    {"cuda.wgmma_", "cuda.wgmma."},
    {"nvshmem.getmem_nbi_", "nvshmem.getmem_nbi."},
    {"nvshmem.putmem_nbi_", "nvshmem.putmem_nbi."},
    {"nvshmem.putmem_signal_nbi_", "nvshmem.putmem_signal_nbi."},
    {"cuda_", "cuda."},
    {"nki_", "nki."},
    {"nvshmem_", "nvshmem."},
});

// A PTX operator is named after its instruction and a variant. Scripts give only the instruction,
// which is one word unless it is listed here.
constexpr auto kPtxInstructions = std::to_array<std::string_view>(
    {"cvt_pack", "multimem_cp", "multimem_ld_reduce", "multimem_red", "multimem_st", "red_async",
     "redux_sync", "shfl_sync", "st_async", "tensormap_replace", "vote_sync"});

std::string PtxInstruction(std::string_view name) {
  for (const std::string_view instruction : kPtxInstructions) {
    if (name.starts_with(instruction)) return std::string(instruction);
  }
  if (name == "and" || name == "or" || name == "not") return std::string(name) + "_";
  if (name == "max3" || name == "min3") return std::string(name.substr(0, 3));
  return std::string(name.substr(0, name.find('_')));
}

std::string ScriptName(const Translator& t, Value call, std::string_view name) {
  // Calls of 0.25 have no arguments that tell the variants apart.
  if (name.starts_with("ptx.") && t.Is(call, "ir.Call")) {
    return "ptx." + PtxInstruction(name.substr(4));
  }
  for (const auto& [prefix, spelling] : kPrefixes) {
    if (name.starts_with(prefix)) return std::string(spelling).append(name.substr(prefix.size()));
  }
  return std::string(name);
}

SyntaxId ResultType(Translator& t, Value call) {
  const Value type = TypeOf(t, call);
  const auto dtype = DataTypeOf(t, type);
  const bool is_handle = dtype && dtype->code == kDLOpaqueHandle && !IsVoid(dtype);
  if (is_handle || IsKind(t, type, "PointerType")) return t.Attr(Instance(t, type), "ty");
  return DataTypeString(t, type);
}

SyntaxId CallWithAttributes(Translator& t, Value call) {
  const Value callee = t.Get(call, "op");
  if (const Value launch = t.Get(t.Get(call, "attrs"), "launch_params");
      OperatorOf(t, call) == "call_ffi_kernel" && !launch.is_none()) {
    const SyntaxId result =
        t.Call(t.From(callee, t.T("call_ffi_kernel")), t.Exprs(ListOf(t, call, "args")));
    t.Append(result, t.From(t.Get(call, "attrs"), t.Keyword("launch_params", t.Expr(launch))));
    t.Append(result, t.Keyword("ret_ty", ResultType(t, call)));
    return result;
  }
  const SyntaxId name =
      IsKind(t, callee, "Op") ? t.From(callee, t.String(NameOf(t, callee))) : t.Expr(callee);
  return t.Call(t.T("Call"),
                {name, Field(t, call, "args"), t.Keyword("attrs", Field(t, call, "attrs")),
                 t.Keyword("ret_ty", ResultType(t, call))});
}

SyntaxId Intrinsic(Translator& t, Value call, std::string_view name) {
  std::span<const Value> arguments = ListOf(t, call, "args");
  if (name == "buffer_data" && arguments.size() == 1) {
    return t.Attr(BufferObject(t, arguments[0]), "data");
  }
  if (const SyntaxId operation = BitIntrinsic(t, name, arguments); operation != kNoSyntax) {
    return operation;
  }
  const std::string spelling = ScriptName(t, call, name);
  const SyntaxId result = t.Call(t.From(t.Get(call, "op"), Dotted(t, spelling)));
  if (std::ranges::find(kTypeFirst, name) != kTypeFirst.end()) {
    t.Append(result, ResultType(t, call));
  }
  if (t.habits().names_intrinsics && name.starts_with("call_llvm") && !arguments.empty()) {
    const std::string_view known = LlvmIntrinsicName(ConstantOf(t, arguments[0]).value_or(0));
    t.Append(result, known.empty() ? t.Expr(arguments[0]) : t.From(arguments[0], t.String(known)));
    arguments = arguments.subspan(1);
  }
  const bool has_source = spelling == "cuda.func_call" && !arguments.empty() &&
                          IsKind(t, arguments.back(), "StringImm");
  for (const Value argument : arguments.first(arguments.size() - (has_source ? 1 : 0))) {
    t.Append(result, t.Expr(argument));
  }
  if (has_source) {
    const Value source = arguments.back();
    t.Append(result, t.Keyword("source_code", t.From(source, Field(t, source, "value"))));
    if (!IsVoid(DataTypeOf(t, call))) {
      t.Append(result, t.Keyword("return_type", ResultType(t, call)));
    }
  }
  if (name == "tvm_struct_get") t.Append(result, ResultType(t, call));
  // Only TileLang's calls have these.
  for (const auto& [key, value] : t.SortedEntries(t.Get(call, "annotations"))) {
    t.Append(result, t.Keyword(t.StringOf(key), t.Expr(value)));
  }
  return result;
}

SyntaxId Call(Translator& t, Value call) {
  const Value callee = t.Get(call, "op");
  const std::string_view name = OperatorOf(t, call);
  const bool is_prim = DataTypeOf(t, call) || IsKind(t, TypeOf(t, call), "PointerType");
  if (name.starts_with("relax.") || (t.dialect() != Dialect::kTir && !is_prim)) return kNoSyntax;
  t.SetDialect(Dialect::kTir);
  if (!t.Get(call, "attrs").is_none()) return CallWithAttributes(t, call);
  if (!name.empty()) return Intrinsic(t, call, name);
  const SyntaxId function = t.Expr(callee);
  return t.Call(function, t.Exprs(ListOf(t, call, "args")));
}

}  // namespace

void AddCallRules(Rules& rules) { AddExpr(rules, {"Call"}, Call, Dialect::kTir); }

}  // namespace irlens::tir
