#include "families/tvm/script/read/spelling.h"

#include <algorithm>
#include <array>

#include "families/tvm/script/syntax/forms.h"
#include "graph/text.h"
#include "graph/text_predicates.h"

namespace irlens {
namespace {

using Renaming = std::pair<std::string_view, std::string_view>;

constexpr size_t kMostPartsInName = 8;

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

// The calls that Python's operators stand for. The bit operators were printed so before 0.27.
constexpr auto kOperatorCalls = std::to_array<std::pair<std::string_view, Operator>>({
    {"T.floordiv", Operator::kFloorDivide},
    {"T.floormod", Operator::kModulo},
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

Spelling::Spelling(SyntaxTree& tree, const Imports& imports) : tree_(tree), imports_(imports) {
  for (uint32_t i = 1; i < tree.size() && !has_old_blocks_; ++i) {
    const auto id = static_cast<SyntaxId>(i);
    const SyntaxId callee =
        tree[id].kind == SyntaxKind::kWith ? WithoutArguments(tree, tree.Child(id, 0)) : kNoSyntax;
    has_old_blocks_ = tree.TextOf(callee) == "block" && SymbolOf(callee) == "T.sblock";
  }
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
  name.insert(0, name.empty() || !IsDialect(head) ? head : std::string(imports_.DialectOf(head)));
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
      if (dropped_.contains(child)) continue;
      call.keywords.emplace_back(Renamed(kKeywords, tree_.TextOf(child), tree_.TextOf(child)),
                                 tree_.Child(child, 0));
    } else {
      call.arguments.push_back(child);
    }
  }
  call.name = SymbolOf(call.callee);
  // With `*arguments`, no position is known.
  const auto is_starred = [&](SyntaxId argument) {
    return FormOf(tree_, argument).starts_with('*');
  };
  if (std::ranges::none_of(call.arguments, is_starred)) Normalise(call);
  return call;
}

void Spelling::Normalise(CallParts& call) {
  // Up to 0.25, an operator's unset data type is "void".
  for (auto& [keyword, value] : call.keywords) {
    if (keyword.ends_with("dtype") && call.name.starts_with("R.") &&
        StringOf(tree_, value) == "void")
      value = tree_.None();
  }
  if (call.name == "T.alloc_shared" && is_tilelang_) {
    NameArguments(call, 0, {"shape", "dtype", "scope"});
    if (call.Keyword("scope") == kNoSyntax)
      call.keywords.emplace_back("scope", tree_.String("shared.dyn"));
  } else if (call.name == "T.alloc_shared" || call.name == "T.alloc_local") {
    if (is_tilelang_) NameArguments(call, 0, {"shape", "dtype", "scope"});
    if (call.Keyword("scope") == kNoSyntax)
      call.keywords.emplace_back("scope", tree_.String(call.name.substr(call.name.find('_') + 1)));
    Rename(call, "alloc_buffer");
  }
  if (IsOneOf(kBufferMakers, call.name)) {
    NormaliseBuffer(call);
  } else if (call.name == "R.Tensor") {
    NameArguments(call, 0, {"shape", "dtype", "vdevice", "ndim"});
    std::erase_if(call.keywords,
                  [&](const auto& keyword) { return IsLiteral(tree_, keyword.second, "None"); });
  } else if (call.name == "R.call_tir" || call.name == "R.call_dps_packed") {
    NameArguments(call, 2, {"out_ty"});
  } else if (call.name == "T.attr" && call.arguments.size() == 3 &&
             IsLiteral(tree_, call.arguments[0], "0")) {
    const SyntaxId entry = tree_.Dict({call.arguments[1], call.arguments[2]});
    tree_.At(entry).source = {tree_[call.arguments[0]].source.begin,
                              tree_[call.arguments[2]].source.end};
    call.arguments = {entry};
  } else if ((call.name == "T.reads" || call.name == "T.writes") && call.arguments.size() == 1 &&
             IsSequence(tree_, call.arguments[0])) {
    call.arguments = ChildList(tree_, call.arguments[0]);
  } else if (call.name == "T.cast" && call.arguments.size() == 2 && call.keywords.empty()) {
    // Of a number, T.cast makes another number and T.Cast does not.
    if (tree_[call.arguments[0]].kind == SyntaxKind::kLiteral) return;
    std::swap(call.arguments[0], call.arguments[1]);
    Rename(call, "Cast");
  } else if (call.name == "R.const") {
    NameArguments(call, 1, {"dtype"});
    if (call.arguments.size() == 1 && StringOf(tree_, call.Keyword("dtype")).starts_with("float"))
      AddPoint(call.arguments[0]);
  } else if (IsOneOf(kLoops, call.name)) {
    if (call.arguments.size() >= 2 && tree_[call.arguments.back()].kind == SyntaxKind::kString)
      NameArguments(call, call.arguments.size() - 1, {"thread"});
    if (call.arguments.size() == 2 && IsLiteral(tree_, call.arguments[0], "0"))
      call.arguments.erase(call.arguments.begin());
  } else if ((call.name.starts_with("T.float") || call.name.starts_with("T.bfloat")) &&
             call.arguments.size() == 1) {
    AddPoint(call.arguments[0]);
  }
}

// Older releases print a whole float without its point.
void Spelling::AddPoint(SyntaxId number) {
  const bool is_negative =
      tree_[number].kind == SyntaxKind::kOperation && tree_[number].op == Operator::kNegate;
  const SyntaxId digits = is_negative ? tree_.Child(number, 0) : number;
  if (tree_[digits].kind == SyntaxKind::kLiteral &&
      tree_.TextOf(digits).find_first_not_of("0123456789") == std::string_view::npos) {
    tree_.SetText(digits, Concat(tree_.TextOf(digits), ".0"));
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
  if (tree_[id].kind == SyntaxKind::kIndex && IsLet(id) && tree_.Child(id, 2) == kNoSyntax)
    return tree_.Child(id, 1);
  if (tree_[id].kind == SyntaxKind::kAttribute && tree_.TextOf(id) == "ty" &&
      CalleeOf(first) == "T.handle" && tree_.Child(first, 1) == kNoSyntax) {
    return replaced(tree_.String("handle"));
  }
  const std::string callee = CalleeOf(id);
  if (callee == "T.handle" && StringOf(tree_, tree_.Child(id, 1)) == "void" &&
      StringOf(tree_, tree_.Child(id, 2)) == "global" && tree_.Child(id, 3) == kNoSyntax) {
    return first;
  }
  for (const auto& [name, op] : kOperatorCalls) {
    if (callee != name) continue;
    const CallParts call = PartsOf(id);
    // Early releases print the result's type, which follows from the operands.
    const bool says_more = call.keywords.size() > (call.Keyword("dtype") != kNoSyntax ? 1 : 0);
    if (!says_more && call.arguments.size() == (op == Operator::kInvert ? 1 : 2))
      return replaced(tree_.Operation(op, call.arguments));
  }
  return id;
}

std::string Spelling::DeclaredType(SyntaxId value) {
  const std::string callee = CalleeOf(value);
  const bool is_type_var = callee == "TypeVar" || callee == "typing.TypeVar";
  const std::string_view scalar = DataTypeOf(callee);
  if (!is_type_var && scalar.empty() && callee != "T.var") return "";
  const CallParts call = PartsOf(value);
  if (!is_type_var) {
    const SyntaxId is_size = call.Keyword("is_size_var");
    if (call.arguments.size() != (scalar.empty() ? 1 : 0) ||
        call.keywords.size() != (is_size != kNoSyntax ? 1 : 0) ||
        (is_size != kNoSyntax && tree_[is_size].kind != SyntaxKind::kLiteral)) {
      return "";
    }
    return Concat(scalar.empty() ? StringOf(tree_, call.arguments[0]) : scalar,
                  IsLiteral(tree_, is_size, "True") ? " size" : "");
  }
  const std::string bound = SymbolOf(call.Keyword("bound"));
  if (bound.starts_with("T.")) return bound.substr(2);
  return call.Keyword("bound") == kNoSyntax || bound == "int" ? "int64" : "";
}

bool Spelling::IsLet(SyntaxId annotation) const {
  const bool is_indexed = tree_[annotation].kind == SyntaxKind::kIndex;
  const SyntaxId name = is_indexed ? tree_.Child(annotation, 0) : annotation;
  return tree_.TextOf(name) == "let" && SymbolOf(name) == "T.let";
}

bool Spelling::MayHoldOneElement(SyntaxId call) const {
  const SyntaxId shape = tree_.Child(call, CalleeOf(call) == "T.match_buffer" ? 2 : 1);
  if (!IsSequence(tree_, shape)) return true;
  const SyntaxId extent = tree_.Child(shape, 0);
  return tree_.Child(shape, 1) == kNoSyntax &&
         (tree_[extent].kind != SyntaxKind::kLiteral || tree_.TextOf(extent) == "1");
}

bool Spelling::IsIdleOption(std::string_view keyword, SyntaxId value) const {
  // Before 0.25 every PrimFunc was what s_tir now marks.
  if (keyword == "s_tir")
    return IsLiteral(tree_, value, "True") || IsLiteral(tree_, value, "False");
  return keyword == "check_well_formed" ||
         (keyword == "private" && IsLiteral(tree_, value, "False")) ||
         (keyword == "pure" && IsLiteral(tree_, value, "True"));
}

bool Spelling::IsPlainModuleDecorator(SyntaxId decorator) {
  if (tree_.TextOf(WithoutArguments(tree_, decorator)) != "ir_module") return false;
  if (tree_[decorator].kind != SyntaxKind::kCall) return true;
  const CallParts call = PartsOf(decorator);
  return call.arguments.empty() && std::ranges::all_of(call.keywords, [&](const auto& keyword) {
           return IsIdleOption(keyword.first, keyword.second);
         });
}

std::string_view Spelling::DataTypeOf(std::string_view symbol) {
  const auto starts = [&](std::string_view prefix) {
    return symbol.starts_with(prefix) && symbol.find_first_of("0123456789") == prefix.size();
  };
  const bool is_type = starts("T.int") || starts("T.uint") || starts("T.float") ||
                       starts("T.bfloat") || symbol == "T.bool";
  return is_type && symbol.find('.', 2) == std::string_view::npos ? symbol.substr(2) : "";
}

std::string Spelling::AttributeKey(std::string_view key) {
  return key.starts_with("tir.") ? Concat("tirx.", key.substr(4)) : std::string(key);
}

Reading Spelling::ReadingOf(std::string_view callee, std::string_view keyword) {
  if (keyword.ends_with("dtype") && callee.starts_with("T.")) return Reading::kDataType;
  if (IsOneOf(kBufferMakers, callee)) {
    if (keyword == "shape") return Reading::kBufferShape;
    if (keyword == "strides") return Reading::kStrides;
    return keyword == "elem_offset" ? Reading::kShape : Reading::kPlain;
  }
  const bool is_shaped = callee == "R.Shape" || callee == "R.DTensor" || callee == "R.Tensor";
  const bool is_shape = is_shaped ? keyword == "shape" : callee == "R.Prim" && keyword == "value";
  return is_shape ? Reading::kShape : Reading::kPlain;
}

Reading Spelling::ReadingOf(const CallParts& call, size_t position) {
  const std::string& name = call.name;
  if (name == "R.Shape" || name == "R.DTensor")
    return call.arguments.size() == 1 ? Reading::kShape : Reading::kPlain;
  if (name == "T.Cast" || name == "T.alloc_var")
    return position == 0 ? Reading::kDataType : Reading::kPlain;
  const bool has_shape_first =
      name == "T.Tensor" || name == "T.empty" || name.starts_with("T.alloc_");
  return has_shape_first && position == 1 ? Reading::kDataType : Reading::kPlain;
}

}  // namespace irlens
