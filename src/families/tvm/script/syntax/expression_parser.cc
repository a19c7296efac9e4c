#include "families/tvm/script/syntax/expression_parser.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "families/tvm/script/syntax/forms.h"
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
  std::array<Infix, kCount + 4> infixes{};
  size_t size = 0;
  for (; size < kCount; ++size) {
    const auto op = static_cast<Operator>(kFirst + size);
    const std::string_view spaced = SpellingOf(op).token;
    infixes[size] = {spaced.substr(1, spaced.size() - 2), SpellingOf(op).precedence, op};
  }
  infixes[size++] = {"@", SpellingOf(Operator::kMatrixMultiply).precedence, std::nullopt};
  for (const char* word : {"in", "is", "not"}) infixes[size++] = {word, kComparison, std::nullopt};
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

// The words between the braces of an f-string.
std::vector<std::string_view> FormattedWords(std::string_view text) {
  std::vector<std::string_view> words;
  size_t open = 0;
  int depth = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '{' && depth++ == 0) open = i;
    if (text[i] != '}' || depth == 0) continue;
    if (--depth > 0) continue;
    for (const std::string_view word : WordsIn(text.substr(open, i - open))) words.push_back(word);
  }
  // Escaped braces need not balance.
  return depth > 0 ? WordsIn(text) : words;
}

}  // namespace

bool ExpressionParser::IsAugmentedAssignment(std::string_view token) {
  if (!token.ends_with('=') || FindInfix(token) != nullptr) return false;
  return FindInfix(token.substr(0, token.size() - 1)) != nullptr;
}

SyntaxId ExpressionParser::Augmented(std::string_view token, SyntaxId lhs, SyntaxId rhs) {
  if (!IsAugmentedAssignment(token)) return kNoSyntax;
  const std::optional<Operator> op = FindInfix(token.substr(0, token.size() - 1))->op;
  return op ? tree_.Operation(*op, {lhs, rhs}) : MakeForm(tree_, token, {lhs, rhs});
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
  const bool in_head = frame.kind == Frame::Kind::kLambdaHead;
  if (token.kind == Lexeme::Kind::kName && (frame.kind == Frame::Kind::kCall || in_head) &&
      lexer_.StartsKeyword()) {
    while (!lexer_.Is("=") && !lexer_.AtLineEnd()) lexer_.Take();
    const std::string_view name = lexer_.At({token.range.begin, lexer_.previous_end()});
    prefix(Pending::Kind::kKeyword, kLoosest);
    pending_.back().text = name;
    return Next::kOperand;
  }
  if (lexer_.Is("not")) return unary(Operator::kNot);
  if (lexer_.Is("lambda")) return Open(Frame::Kind::kLambdaHead);
  if (lexer_.Is("await")) return prefix(Pending::Kind::kStar, kAtom);
  if (lexer_.Is("yield")) {
    prefix(Pending::Kind::kStar, kComprehension);
    if (lexer_.TakeIf("from")) pending_.back().text = "yield from";
    if (!lexer_.AtLineEnd() && !lexer_.Is(")")) return Next::kOperand;
    Push(tree_.None(), token.range);
    return Next::kOperator;
  }
  if (lexer_.Is("in") && frame.reads_target && ReadClause()) return Next::kOperand;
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
  if (in_head && lexer_.Is(":")) return CloseLambdaHead();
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
  if (lexer_.current().kind == Lexeme::Kind::kString) {
    ReadStrings();
    return Next::kOperator;
  }
  const Lexeme token = lexer_.Take();
  const bool is_number = token.kind == Lexeme::Kind::kNumber;
  if (is_number && (token.text.back() | 32) == 'j') {
    Push(MakeWritten(tree_, "imaginary", token.text, {}), token.range);
  } else if (is_number || token.text == "None" || token.text == "True" || token.text == "False") {
    Push(tree_.Literal(token.text), token.range);
  } else {
    Push(tree_.Name(DecodeName(token.text)), token.range);
  }
  return Next::kOperator;
}

// Neighbouring strings are one. Bytes and f-strings are not the strings that they look like.
void ExpressionParser::ReadStrings() {
  const uint32_t begin = lexer_.current().range.begin;
  std::string text;
  // As an f-string would spell it.
  std::string formatted;
  bool is_formatted = false;
  bool is_bytes = false;
  while (lexer_.current().kind == Lexeme::Kind::kString) {
    const std::string_view token = lexer_.Take().text;
    const std::string_view prefix = token.substr(0, token.find_first_of("\"'"));
    const bool formats = prefix.find_first_of("fF") != std::string_view::npos;
    is_formatted = is_formatted || formats;
    is_bytes = is_bytes || prefix.find_first_of("bB") != std::string_view::npos;
    const std::string piece = DecodeString(token);
    text += piece;
    if (!is_formatted && lexer_.current().kind != Lexeme::Kind::kString) break;
    for (const char c : piece) formatted.append(!formats && (c == '{' || c == '}') ? 2 : 1, c);
  }
  const TextRange range{begin, lexer_.previous_end()};
  if (is_formatted)
    return Push(MakeWritten(tree_, form::kFormatted, formatted, FormattedWords(formatted)), range);
  Push(is_bytes ? MakeWritten(tree_, "bytes", text, {}) : tree_.String(text), range);
}

// The parameters stay among the operands until the body has been read.
ExpressionParser::Next ExpressionParser::CloseLambdaHead() {
  EndItem();
  const Frame head = frames_.back();
  frames_.pop_back();
  lexer_.Take();
  pending_.push_back({Pending::Kind::kLambda,
                      kLambda,
                      Operator::kNegate,
                      head.begin,
                      {},
                      operands_.size() - head.first_operand});
  return Next::kOperand;
}

// The `for`, `in` or `if` of a comprehension. Each `for` leaves its target as one operand, after
// kNoSyntax as a mark.
bool ExpressionParser::ReadClause() {
  Frame& frame = frames_.back();
  const bool is_for = lexer_.Is("for") && frame.kind >= Frame::Kind::kGroup &&
                      frame.kind != Frame::Kind::kIndex && !frame.reads_target;
  const bool is_in = lexer_.Is("in") && frame.reads_target;
  if (!is_for && !is_in && !(lexer_.Is("if") && frame.has_for && !frame.reads_target)) return false;
  EndItem();
  if (is_for) {
    if (!std::exchange(frame.has_for, true)) frame.first_clause = operands_.size();
    operands_.push_back({kNoSyntax, {}});
    frame.target_start = operands_.size();
    frame.has_comma = false;
  } else if (is_in && operands_.size() == frame.target_start) {
    lexer_.FailExpecting("a name");
  } else if (is_in && frame.has_comma) {
    const TextRange range{operands_[frame.target_start].range.begin, lexer_.previous_end()};
    Push(tree_.Tuple(PopFrom(frame.target_start)), range);
  }
  frame.reads_target = is_for;
  frame.item_start = operands_.size();
  lexer_.Take();
  return true;
}

// Its parts in the order in which Python evaluates them, so that names are bound before their use.
SyntaxId ExpressionParser::Comprehension(const Frame& frame, std::vector<SyntaxId> items) {
  const size_t first = frame.first_clause - frame.first_operand;
  const std::string_view bracket = frame.kind == Frame::Kind::kList     ? "["
                                   : frame.kind != Frame::Kind::kBraces ? "("
                                   : frame.has_colon                    ? "{:"
                                                                        : "{";
  const SyntaxId whole = MakeForm(tree_, form::kComprehension, {tree_.String(bracket)});
  for (size_t i = first; i < items.size(); ++i) {
    if (items[i] == kNoSyntax) {
      if (i + 2 >= items.size()) lexer_.FailExpecting("'in' and what to loop over");
      tree_.Append(whole, MakeForm(tree_, form::kEach, {items[i + 2], items[i + 1]}));
      i += 2;
    } else {
      tree_.Append(whole, items[i]);
    }
  }
  const bool is_call = frame.kind == Frame::Kind::kCall;
  for (size_t i = is_call ? 1 : 0; i < first; ++i) tree_.Append(whole, items[i]);
  return is_call ? tree_.Call(items[0], {whole}) : whole;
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
  if (lexer_.Is(",") || lexer_.Is(")")) return ReadSeparator();
  return ReadClause() || ReadInfix() ? Next::kOperand : ReadSeparator();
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
  } else if (lexer_.Is(form::kWalrus)) {
    lexer_.Take();
    pending = {Pending::Kind::kNamed, kComprehension, Operator::kAdd, token.range.begin,
               token.text};
  } else {
    const Infix* infix = FindInfix(token.text);
    if (infix == nullptr || (lexer_.Is("in") && frame.kind == Frame::Kind::kLoopTarget))
      return false;
    ReduceDownTo(infix->precedence + 1);
    const bool is_chained = infix->precedence == kComparison &&
                            pending_.size() > frame.first_pending &&
                            pending_.back().precedence == kComparison;
    const SyntaxId middle = is_chained ? operands_.back().id : kNoSyntax;
    if (infix->precedence != kPower) ReduceDownTo(infix->precedence);
    lexer_.Take();
    pending = {infix->op ? Pending::Kind::kInfix : Pending::Kind::kNamed,
               infix->precedence,
               infix->op.value_or(Operator::kAdd),
               token.range.begin,
               token.text,
               0,
               middle};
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
  } else if (frame.kind == Frame::Kind::kLambdaHead) {
    if (!lexer_.Is(":")) lexer_.FailExpecting("a parameter or ':'");
    return CloseLambdaHead();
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
  if (kind == Frame::Kind::kLambdaHead) lexer_.FailExpecting("a parameter or ':'");
  if (!lexer_.Is(closer)) lexer_.FailExpecting(Concat("',' or '", closer, '\''));
  EndItem();
  const Frame frame = frames_.back();
  frames_.pop_back();
  const TextRange range{frame.begin, lexer_.Take().range.end};
  const std::vector<SyntaxId> items = PopFrom(frame.first_operand);
  if (frame.has_for) {
    Push(Comprehension(frame, items), range);
    return Next::kOperator;
  }
  if (kind == Frame::Kind::kBraces && !frame.has_colon && !items.empty()) {
    Push(MakeForm(tree_, "set", items), range);
    return Next::kOperator;
  }
  if (kind == Frame::Kind::kGroup && items.size() == 1 && !frame.has_comma) {
    operands_.push_back({items[0], range});
    return Next::kOperator;
  }
  SyntaxKind made = kind == Frame::Kind::kGroup ? SyntaxKind::kTuple : SyntaxKind::kList;
  if (kind == Frame::Kind::kCall) made = SyntaxKind::kCall;
  if (kind == Frame::Kind::kIndex) made = SyntaxKind::kIndex;
  if (kind == Frame::Kind::kBraces) made = SyntaxKind::kDict;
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
  if (pending.kind == Kind::kIf) lexer_.FailExpecting("'else'");
  const bool is_infix = pending.kind == Kind::kInfix || pending.kind == Kind::kNamed;
  const size_t count = pending.kind == Kind::kElse ? 3 : is_infix ? 2 : 1 + pending.parameter_count;
  const size_t first = operands_.size() - count;
  const TextRange range{std::min(pending.begin, operands_[first].range.begin),
                        operands_.back().range.end};
  std::vector<SyntaxId> parts = PopFrom(first);
  if (pending.middle != kNoSyntax) {
    Push(Chain(pending, parts[0], parts[1]), range);
    chain_begins_.insert(range.begin);
    return;
  }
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
      return Push(MakeForm(tree_, pending.text, parts), range);
  }
}

// `a < b < c` is `a < b and b < c`, given `a < b` and `c`.
SyntaxId ExpressionParser::Chain(const Pending& pending, SyntaxId before, SyntaxId last) {
  const TextRange middle = tree_[pending.middle].source;
  // Repeating a middle that holds a chain would double the work at each level of nesting.
  const auto inner = chain_begins_.lower_bound(middle.begin);
  if (inner != chain_begins_.end() && *inner < middle.end)
    return MakeForm(tree_, Concat("and ", pending.text), {before, last});
  const SyntaxId next = pending.kind == Pending::Kind::kInfix
                            ? tree_.Operation(pending.op, {pending.middle, last})
                            : MakeForm(tree_, pending.text, {pending.middle, last});
  return tree_.Operation(Operator::kAnd,
                         {before, Placed(next, {middle.begin, tree_[last].source.end})});
}

std::vector<SyntaxId> ExpressionParser::PopFrom(size_t first) {
  std::vector<SyntaxId> ids;
  ids.reserve(operands_.size() - first);
  for (size_t i = first; i < operands_.size(); ++i) ids.push_back(operands_[i].id);
  operands_.resize(first);
  return ids;
}

}  // namespace irlens
