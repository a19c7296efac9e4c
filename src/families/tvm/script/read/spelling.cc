#include "families/tvm/script/read/spelling.h"

#include <algorithm>
#include <array>

#include "graph/text.h"
#include "graph/text_predicates.h"

namespace irlens {
namespace {

using Renaming = std::pair<std::string_view, std::string_view>;

constexpr size_t kMostPartsInName = 8;

constexpr auto kDialects = std::to_array<Renaming>({
    {"T", "T"},
    {"R", "R"},
    {"I", "I"},
    {"tir", "T"},
    {"tirx", "T"},
    {"relax", "R"},
});

constexpr auto kSymbols = std::to_array<Renaming>({
    {"T.block", "T.sblock"},
    {"T.block_attr", "T.sblock_attr"},
    {"T.axis.S", "T.axis.spatial"},
    {"T.axis.R", "T.axis.reduce"},
    {"T.serial", "range"},
    {"T.buffer_decl", "T.Buffer"},
    {"R.Object", "R.Any"},
    {"Tensor", "R.Tensor"},
});

constexpr auto kKeywords =
    std::to_array<Renaming>({{"out_sinfo", "out_ty"}, {"sinfo_args", "ty_args"}});

constexpr auto kBufferMakers = std::to_array<std::string_view>(
    {"T.Buffer", "T.decl_buffer", "T.sblock_alloc_buffer", "T.alloc_buffer", "T.match_buffer"});

// These were intrinsics before 0.27.
constexpr auto kBitOperators = std::to_array<std::pair<std::string_view, Operator>>({
    {"T.shift_left", Operator::kShiftLeft},
    {"T.shift_right", Operator::kShiftRight},
    {"T.bitwise_and", Operator::kBitAnd},
    {"T.bitwise_or", Operator::kBitOr},
    {"T.bitwise_xor", Operator::kBitXor},
    {"T.bitwise_not", Operator::kInvert},
});

constexpr auto kLoops = std::to_array<std::string_view>(
    {"range", "T.parallel", "T.vectorized", "T.unroll", "T.thread_binding"});

std::string_view Renamed(std::span<const Renaming> table, std::string_view name,
                         std::string_view otherwise) {
  const auto found = std::ranges::find(table, name, &Renaming::first);
  return found != table.end() ? found->second : otherwise;
}

// Gives names to the arguments from `first` on.
void NameArguments(CallParts& call, size_t first, std::initializer_list<std::string_view> names) {
  if (call.arguments.size() <= first || call.arguments.size() > first + names.size()) return;
  for (size_t i = first; i < call.arguments.size(); ++i)
    call.keywords.emplace_back(names.begin()[i - first], call.arguments[i]);
  call.arguments.resize(first);
}

}  // namespace

SyntaxId CallParts::Keyword(std::string_view wanted) const {
  for (const auto& [keyword, value] : keywords) {
    if (keyword == wanted) return value;
  }
  return kNoSyntax;
}

Spelling::Spelling(SyntaxTree& tree, const Program& program, std::string_view text)
    : tree_(tree),
      program_(program),
      has_old_blocks_(text.find(".block(") != std::string_view::npos) {}

std::string_view Spelling::DialectOf(std::string_view name) const {
  const auto imported = program_.dialects.find(name);
  return imported != program_.dialects.end() ? imported->second : Renamed(kDialects, name, "");
}

std::string Spelling::SymbolOf(SyntaxId id) const {
  std::string name;
  for (size_t parts = 0; tree_[id].kind == SyntaxKind::kAttribute && parts < kMostPartsInName;
       ++parts) {
    name.insert(0, Concat('.', tree_.TextOf(id)));
    id = tree_.Child(id, 0);
  }
  if (tree_[id].kind != SyntaxKind::kName) return "";
  std::string head(tree_.TextOf(id));
  if (constexpr std::string_view kPackage = ".script.";
      head == "tvm" && name.starts_with(kPackage)) {
    const size_t end = std::min(name.find('.', kPackage.size()), name.size());
    head = name.substr(kPackage.size(), end - kPackage.size());
    name.erase(0, end);
  }
  name.insert(0, name.empty() || !IsDialect(head) ? head : std::string(DialectOf(head)));
  if (has_old_blocks_ && name == "T.alloc_buffer") return "T.sblock_alloc_buffer";
  return std::string(Renamed(kSymbols, name, name));
}

std::string Spelling::CalleeOf(SyntaxId id) const {
  return tree_[id].kind == SyntaxKind::kCall ? SymbolOf(tree_.Child(id, 0)) : "";
}

bool Spelling::IsCallInBrackets(SyntaxId index) const {
  const SyntaxId object = tree_.Child(index, 0);
  return tree_[object].kind == SyntaxKind::kAttribute && SymbolOf(object) == "T.Buffer";
}

CallParts Spelling::PartsOf(SyntaxId id) {
  CallParts call;
  for (const SyntaxId child : tree_.ChildrenOf(id)) {
    if (call.callee == kNoSyntax) {
      call.callee = child;
    } else if (tree_[child].kind == SyntaxKind::kKeyword) {
      if (tree_.TextOf(child) == kDroppedKeyword) continue;
      call.keywords.emplace_back(Renamed(kKeywords, tree_.TextOf(child), tree_.TextOf(child)),
                                 tree_.Child(child, 0));
    } else {
      call.arguments.push_back(child);
    }
  }
  call.name = SymbolOf(call.callee);
  Normalise(call);
  return call;
}

void Spelling::Normalise(CallParts& call) {
  const auto is_literal = [&](SyntaxId id, std::string_view text) {
    return tree_[id].kind == SyntaxKind::kLiteral && tree_.TextOf(id) == text;
  };
  // Up to 0.25, an operator's unset data type is "void".
  for (auto& [keyword, value] : call.keywords) {
    if (keyword.ends_with("dtype") && call.name.starts_with("R.") && tree_.TextOf(value) == "void")
      value = tree_.None();
  }
  if (call.name == "T.alloc_shared" || call.name == "T.alloc_local") {
    if (call.Keyword("scope") == kNoSyntax)
      call.keywords.emplace_back("scope", tree_.String(call.name.substr(call.name.find('_') + 1)));
    Rename(call, "alloc_buffer");
  }
  if (IsOneOf(kBufferMakers, call.name)) {
    NormaliseBuffer(call);
  } else if (call.name == "R.Tensor") {
    NameArguments(call, 0, {"shape", "dtype", "vdevice", "ndim"});
    std::erase_if(call.keywords,
                  [&](const auto& keyword) { return is_literal(keyword.second, "None"); });
  } else if (call.name == "R.call_tir" || call.name == "R.call_dps_packed") {
    NameArguments(call, 2, {"out_ty"});
  } else if (call.name == "T.attr" && call.arguments.size() == 3 &&
             is_literal(call.arguments[0], "0")) {
    const SyntaxId entry = tree_.Dict({call.arguments[1], call.arguments[2]});
    tree_.At(entry).source = {tree_[call.arguments[0]].source.begin,
                              tree_[call.arguments[2]].source.end};
    call.arguments = {entry};
  } else if (call.name == "R.const") {
    NameArguments(call, 1, {"dtype"});
    if (call.arguments.size() == 1 && tree_.TextOf(call.Keyword("dtype")).starts_with("float"))
      AddPoint(call.arguments[0]);
  } else if (IsOneOf(kLoops, call.name)) {
    if (call.arguments.size() >= 2 && tree_[call.arguments.back()].kind == SyntaxKind::kString)
      NameArguments(call, call.arguments.size() - 1, {"thread"});
    if (call.arguments.size() == 2 && is_literal(call.arguments[0], "0"))
      call.arguments.erase(call.arguments.begin());
  } else if ((call.name.starts_with("T.float") || call.name.starts_with("T.bfloat")) &&
             call.arguments.size() == 1) {
    AddPoint(call.arguments[0]);
  }
}

// Older releases print a whole float without its point.
void Spelling::AddPoint(SyntaxId number) {
  if (tree_[number].kind == SyntaxKind::kOperation && tree_[number].op == Operator::kNegate)
    number = tree_.Child(number, 0);
  if (tree_[number].kind == SyntaxKind::kLiteral &&
      tree_.TextOf(number).find_first_not_of("0123456789") == std::string_view::npos) {
    tree_.SetText(number, Concat(tree_.TextOf(number), ".0"));
  }
}

void Spelling::NormaliseBuffer(CallParts& call) {
  NameArguments(call, call.name == "T.match_buffer" ? 1 : 0,
                {"shape", "dtype", "data", "strides", "elem_offset"});
  for (auto& [keyword, value] : call.keywords) {
    // A shape of one dimension may be written bare.
    const SyntaxKind kind = tree_[value].kind;
    if (keyword == "shape" && kind == SyntaxKind::kLiteral) value = tree_.Tuple({value});
  }
  if (call.Keyword("shape") != kNoSyntax && call.Keyword("dtype") == kNoSyntax)
    call.keywords.emplace_back("dtype", tree_.String("float32"));
  // Before 0.25, a declaration without data allocates it.
  if (call.name == "T.decl_buffer" && call.Keyword("data") == kNoSyntax)
    Rename(call, "alloc_buffer");
}

void Spelling::Rename(CallParts& call, std::string_view function) {
  call.name = Concat("T.", function);
  call.is_renamed = true;
}

SyntaxId Spelling::Simplified(SyntaxId id) {
  const SyntaxId first = tree_.Child(id, 0);
  const auto replaced = [&](SyntaxId plain) {
    tree_.At(plain).source = tree_[id].source;
    return plain;
  };
  // `T.let[T.int32]` was `T.int32` until that came to mean a variable that can be stored to.
  if (tree_[id].kind == SyntaxKind::kIndex && SymbolOf(first) == "T.let") return tree_.Child(id, 1);
  if (tree_[id].kind == SyntaxKind::kAttribute && tree_.TextOf(id) == "ty" &&
      CalleeOf(first) == "T.handle" && tree_.Child(first, 1) == kNoSyntax) {
    return replaced(tree_.String("handle"));
  }
  const std::string callee = CalleeOf(id);
  if (callee == "T.handle" && tree_.TextOf(tree_.Child(id, 1)) == "void" &&
      tree_.TextOf(tree_.Child(id, 2)) == "global") {
    return first;
  }
  for (const auto& [name, op] : kBitOperators) {
    if (callee != name) continue;
    const CallParts call = PartsOf(id);
    if (call.arguments.size() == (op == Operator::kInvert ? 1 : 2))
      return replaced(tree_.Operation(op, call.arguments));
  }
  return id;
}

std::string Spelling::DeclaredType(SyntaxId value) {
  const std::string callee = CalleeOf(value);
  const bool is_type_var = callee == "TypeVar" || callee == "typing.TypeVar";
  const auto starts = [&](std::string_view prefix) {
    return callee.starts_with(prefix) && callee.find_first_of("0123456789") == prefix.size();
  };
  const bool is_scalar = starts("T.int") || starts("T.uint") || starts("T.float") ||
                         starts("T.bfloat") || callee == "T.bool";
  if (!is_type_var && !is_scalar && callee != "T.var") return "";
  const CallParts call = PartsOf(value);
  if (is_scalar) return call.arguments.empty() ? callee.substr(2) : "";
  if (!is_type_var)
    return call.arguments.size() == 1 ? std::string(tree_.TextOf(call.arguments[0])) : "";
  const std::string bound = SymbolOf(call.Keyword("bound"));
  return bound.starts_with("T.") ? bound.substr(2) : "int64";
}

bool Spelling::IsIdleOption(std::string_view keyword, std::string_view literal) {
  // Before 0.25 every PrimFunc was what s_tir now marks.
  return keyword == "check_well_formed" || (keyword == "s_tir" && literal == "True") ||
         (keyword == "private" && literal == "False") || (keyword == "pure" && literal == "True");
}

std::string Spelling::AttributeKey(std::string_view key) {
  return key.starts_with("tir.") ? Concat("tirx.", key.substr(4)) : std::string(key);
}

bool Spelling::HoldsDimensions(std::string_view callee, std::string_view keyword) {
  if (callee == "R.Shape" || callee == "R.DTensor") return keyword.empty() || keyword == "shape";
  if (callee == "R.Prim") return keyword == "value";
  if (callee == "R.Tensor") return keyword == "shape";
  return IsOneOf(kBufferMakers, callee) &&
         (keyword == "shape" || keyword == "strides" || keyword == "elem_offset");
}

}  // namespace irlens
