#include "families/tvm/script/syntax/expression_parser.h"

#include <algorithm>
#include <array>
#include <optional>

#include "families/tvm/script/syntax/precedence.h"
#include "graph/text.h"

namespace irlens {
namespace {

struct Infix {
  std::string_view token;
  Precedence precedence;
  std::optional<Operator> op;
};

// The binary operators of precedence.h, and then those that the syntax tree holds as calls.
constexpr auto kInfixes = [] {
  constexpr auto kFirst = static_cast<size_t>(Operator::kAdd);
  constexpr auto kCount = static_cast<size_t>(Operator::kOr) + 1 - kFirst;
  std::array<Infix, kCount + 5> infixes{};
  size_t size = 0;
  for (; size < kCount; ++size) {
    const auto op = static_cast<Operator>(kFirst + size);
    const std::string_view spaced = SpellingOf(op).token;
    infixes[size] = {spaced.substr(1, spaced.size() - 2), SpellingOf(op).precedence, op};
  }
  infixes[size++] = {"@", SpellingOf(Operator::kMatrixMultiply).precedence, std::nullopt};
  for (const char* word : {"in", "is", "not"}) infixes[size++] = {word, kComparison, std::nullopt};
  infixes[size] = {"for", kComprehension, std::nullopt};
  return infixes;
}();

constexpr auto kReservedWords =
    std::to_array<std::string_view>({"and", "as", "class", "def", "elif", "else", "for", "if", "is",
                                     "or", "return", "while", "with"});

const Infix* FindInfix(std::string_view token) {
  for (const Infix& infix : kInfixes) {
    if (infix.token == token) return &infix;
  }
  return nullptr;
}

}  // namespace

bool ExpressionParser::IsAugmentedAssignment(std::string_view token) {
  if (!token.ends_with('=') || FindInfix(token) != nullptr) return false;
  const Infix* infix = FindInfix(token.substr(0, token.size() - 1));
  return infix != nullptr && infix->op.has_value();
}

SyntaxId ExpressionParser::Augmented(std::string_view token, SyntaxId lhs, SyntaxId rhs) {
  if (!IsAugmentedAssignment(token)) return kNoSyntax;
  return tree_.Operation(*FindInfix(token.substr(0, token.size() - 1))->op, {lhs, rhs});
}

SyntaxId ExpressionParser::Parse(Frame::Kind kind) {
  operands_.clear();
  pending_.clear();
  frames_.assign(1, {kind, lexer_.current().range.begin, 0, 0, 0});
  for (Next next = Next::kOperand; next != Next::kDone;)
    next = next == Next::kOperand ? ReadOperand() : ReadOperator();
  EndItem();
  if (!frames_[0].has_comma) return operands_[0].id;
  return Placed(tree_.Tuple(PopFrom(0)), {frames_[0].begin, lexer_.previous_end()});
}

ExpressionParser::Next ExpressionParser::ReadOperand() {
  const Lexeme token = lexer_.current();
  const Frame& frame = frames_.back();
  const auto prefix = [&](Pending::Kind kind, int precedence, Operator op = Operator::kNegate) {
    pending_.push_back({kind, precedence, op, token.range.begin, token.text});
    lexer_.Take();
    return Next::kOperand;
  };
  const auto unary = [&](Operator op) {
    return prefix(Pending::Kind::kPrefix, SpellingOf(op).precedence, op);
  };
  if (token.kind == Lexeme::Kind::kName && frame.kind == Frame::Kind::kCall &&
      lexer_.EqualsFollows()) {
    lexer_.Take();
    return prefix(Pending::Kind::kKeyword, kLoosest);
  }
  if (lexer_.Is("not")) return unary(Operator::kNot);
  if (lexer_.Is("lambda")) {
    ReadLambdaHead();
    return Next::kOperand;
  }
  if (token.kind > Lexeme::Kind::kNewline && token.kind != Lexeme::Kind::kSymbol) return ReadAtom();
  if (lexer_.Is("(")) return Open(Frame::Kind::kGroup);
  if (lexer_.Is("[")) return Open(Frame::Kind::kList);
  if (lexer_.Is("{")) return Open(Frame::Kind::kBraces);
  if (lexer_.Is("-")) return unary(Operator::kNegate);
  if (lexer_.Is("~")) return unary(Operator::kInvert);
  if (lexer_.Is("*") || lexer_.Is("**")) return prefix(Pending::Kind::kStar, kComprehension);
  if (lexer_.TakeIf("+")) return Next::kOperand;
  if (lexer_.Is("...")) return ReadAtom();

  // An operand may be absent in an empty list, after a last comma, and in a slice.
  if (pending_.size() > frame.first_pending) lexer_.FailExpecting("an expression");
  const bool item_is_empty = operands_.size() == frame.item_start;
  if (frame.kind == Frame::Kind::kIndex && (lexer_.Is(":") || !item_is_empty)) {
    operands_.push_back(
        {kNoSyntax,
         {item_is_empty ? token.range.begin : lexer_.previous_end(), lexer_.previous_end()}});
    return ReadSeparator();
  }
  if (item_is_empty && frames_.size() > 1 && (lexer_.Is(")") || lexer_.Is("]") || lexer_.Is("}")))
    return Close();
  if (frames_.size() == 1 && frame.has_comma) return Next::kDone;
  lexer_.FailExpecting("an expression");
}

ExpressionParser::Next ExpressionParser::ReadAtom() {
  if (lexer_.Is("in") && frames_.back().kind == Frame::Kind::kLoopTarget &&
      frames_.back().has_comma)
    return Next::kDone;
  if (std::ranges::find(kReservedWords, lexer_.current().text) != kReservedWords.end())
    lexer_.FailExpecting("an expression");
  const Lexeme token = lexer_.Take();
  if (token.kind == Lexeme::Kind::kString) {
    std::string text = DecodeString(token.text);
    while (lexer_.current().kind == Lexeme::Kind::kString) text += DecodeString(lexer_.Take().text);
    Push(tree_.String(text), {token.range.begin, lexer_.previous_end()});
  } else {
    const bool is_literal = token.kind == Lexeme::Kind::kNumber || token.text == "None" ||
                            token.text == "True" || token.text == "False";
    Push(is_literal ? tree_.Literal(token.text) : tree_.Name(DecodeName(token.text)), token.range);
  }
  return Next::kOperator;
}

void ExpressionParser::ReadLambdaHead() {
  Pending lambda{Pending::Kind::kLambda, kLambda, Operator::kNegate, lexer_.Take().range.begin, {}};
  while (!lexer_.TakeIf(":")) {
    if (lexer_.TakeIf(",") || lexer_.TakeIf("*")) continue;
    if (lexer_.current().kind != Lexeme::Kind::kName) lexer_.FailExpecting("a parameter or ':'");
    const Lexeme name = lexer_.Take();
    Push(tree_.Name(DecodeName(name.text)), name.range);
    ++lambda.parameter_count;
  }
  pending_.push_back(lambda);
}

ExpressionParser::Next ExpressionParser::ReadOperator() {
  if (lexer_.Is("(")) return Open(Frame::Kind::kCall);
  if (lexer_.Is("[")) return Open(Frame::Kind::kIndex);
  if (lexer_.TakeIf(".")) {
    if (lexer_.current().kind != Lexeme::Kind::kName) lexer_.FailExpecting("a name after '.'");
    const Lexeme name = lexer_.Take();
    const Operand object = operands_.back();
    operands_.pop_back();
    Push(tree_.Attr(object.id, DecodeName(name.text)), {object.range.begin, name.range.end});
    return Next::kOperator;
  }
  return !lexer_.Is(",") && !lexer_.Is(")") && ReadInfix() ? Next::kOperand : ReadSeparator();
}

bool ExpressionParser::ReadInfix() {
  Frame& frame = frames_.back();
  const Lexeme token = lexer_.current();
  Pending pending{Pending::Kind::kIf, kConditional, Operator::kIfElse, token.range.begin,
                  token.text};
  if (lexer_.Is("if") || lexer_.Is("else")) {
    ReduceDownTo(kConditional + 1);
    if (lexer_.Is("else")) {
      if (pending_.size() == frame.first_pending || pending_.back().kind != Pending::Kind::kIf)
        return false;
      pending_.pop_back();
      pending.kind = Pending::Kind::kElse;
    }
    lexer_.Take();
  } else {
    const Infix* infix = FindInfix(token.text);
    if (infix == nullptr || (lexer_.Is("in") && frame.kind == Frame::Kind::kLoopTarget) ||
        (lexer_.Is("for") && frames_.size() == 1))
      return false;
    frame.has_for = frame.has_for || lexer_.Is("for");
    ReduceDownTo(infix->precedence == kPower ? kPower + 1 : infix->precedence);
    lexer_.Take();
    pending = {infix->op ? Pending::Kind::kInfix : Pending::Kind::kNamed, infix->precedence,
               infix->op.value_or(Operator::kAdd), token.range.begin, token.text};
    if (token.text == "not") lexer_.Expect("in");
    if (token.text == "is" && lexer_.TakeIf("not")) pending.text = "is not";
  }
  pending_.push_back(pending);
  return true;
}

ExpressionParser::Next ExpressionParser::ReadSeparator() {
  Frame& frame = frames_.back();
  if (lexer_.Is(",") && frame.kind != Frame::Kind::kOne) {
    EndItem();
    frame.has_comma = true;
  } else if (frames_.size() == 1) {
    return Next::kDone;
  } else if (lexer_.Is(":") &&
             (frame.kind == Frame::Kind::kIndex || frame.kind == Frame::Kind::kBraces)) {
    ReduceDownTo(kLoosest);
    if (operands_.size() - frame.item_start > (frame.kind == Frame::Kind::kIndex ? 2U : 1U))
      return Close();
    frame.has_colon = true;
  } else {
    return Close();
  }
  lexer_.Take();
  return Next::kOperand;
}

ExpressionParser::Next ExpressionParser::Open(Frame::Kind kind) {
  const bool has_subject = kind == Frame::Kind::kCall || kind == Frame::Kind::kIndex;
  const uint32_t begin = has_subject ? operands_.back().range.begin : lexer_.current().range.begin;
  lexer_.Take();
  frames_.push_back(
      {kind, begin, operands_.size() - (has_subject ? 1 : 0), pending_.size(), operands_.size()});
  return Next::kOperand;
}

ExpressionParser::Next ExpressionParser::Close() {
  const Frame::Kind kind = frames_.back().kind;
  const std::string_view closer = kind == Frame::Kind::kBraces  ? "}"
                                  : kind >= Frame::Kind::kIndex ? "]"
                                                                : ")";
  if (!lexer_.Is(closer)) lexer_.FailExpecting(Concat("',' or '", closer, '\''));
  EndItem();
  const Frame frame = frames_.back();
  frames_.pop_back();
  const TextRange range{frame.begin, lexer_.Take().range.end};
  const std::vector<SyntaxId> items = PopFrom(frame.first_operand);
  if (kind == Frame::Kind::kGroup && items.size() == 1 && !frame.has_comma) {
    operands_.push_back({items[0], range});
    return Next::kOperator;
  }
  SyntaxKind made = kind == Frame::Kind::kGroup ? SyntaxKind::kTuple : SyntaxKind::kList;
  if (kind == Frame::Kind::kCall) made = SyntaxKind::kCall;
  if (kind == Frame::Kind::kIndex) made = SyntaxKind::kIndex;
  if (kind == Frame::Kind::kBraces && (frame.has_colon || items.empty())) made = SyntaxKind::kDict;
  Push(tree_.Add(made, items), range);
  return Next::kOperator;
}

void ExpressionParser::EndItem() {
  ReduceDownTo(kLoosest);
  Frame& frame = frames_.back();
  if (frame.kind == Frame::Kind::kIndex && operands_.size() - frame.item_start > 1) {
    const TextRange range{operands_[frame.item_start].range.begin, lexer_.previous_end()};
    std::vector<SyntaxId> parts = PopFrom(frame.item_start);
    parts.resize(3);
    Push(tree_.Add(SyntaxKind::kSlice, parts), range);
  }
  frame.item_start = operands_.size();
}

void ExpressionParser::ReduceDownTo(int precedence) {
  while (pending_.size() > frames_.back().first_pending &&
         pending_.back().precedence >= precedence) {
    const Pending pending = pending_.back();
    pending_.pop_back();
    Reduce(pending);
  }
}

void ExpressionParser::Reduce(const Pending& pending) {
  using Kind = Pending::Kind;
  if (pending.kind == Kind::kIf && !frames_.back().has_for) lexer_.FailExpecting("'else'");
  const bool is_infix =
      pending.kind == Kind::kInfix || pending.kind == Kind::kNamed || pending.kind == Kind::kIf;
  const size_t count = pending.kind == Kind::kElse ? 3 : is_infix ? 2 : 1 + pending.parameter_count;
  const size_t first = operands_.size() - count;
  const TextRange range{std::min(pending.begin, operands_[first].range.begin),
                        operands_.back().range.end};
  std::vector<SyntaxId> parts = PopFrom(first);
  switch (pending.kind) {
    case Kind::kElse:
      std::swap(parts[0], parts[1]);
      [[fallthrough]];
    case Kind::kPrefix:
    case Kind::kInfix:
      return Push(tree_.Operation(pending.op, parts), range);
    case Kind::kLambda:
      std::rotate(parts.begin(), parts.end() - 1, parts.end());
      return Push(tree_.Add(SyntaxKind::kLambda, parts), range);
    case Kind::kKeyword:
      return Push(tree_.Keyword(DecodeName(pending.text), parts[0]), range);
    default:
      return Push(tree_.Call(tree_.Name(Concat('<', pending.text, '>')), parts), range);
  }
}

std::vector<SyntaxId> ExpressionParser::PopFrom(size_t first) {
  std::vector<SyntaxId> ids;
  ids.reserve(operands_.size() - first);
  for (size_t i = first; i < operands_.size(); ++i) ids.push_back(operands_[i].id);
  operands_.resize(first);
  return ids;
}

}  // namespace irlens
