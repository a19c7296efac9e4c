#include "families/tvm/script/syntax/writer.h"

#include <algorithm>
#include <set>
#include <utility>

#include "families/tvm/script/syntax/escape.h"
#include "families/tvm/script/syntax/indentation.h"
#include "families/tvm/script/syntax/precedence.h"
#include "families/tvm/script/syntax/quoted_name.h"
#include "graph/text.h"

namespace irlens {
namespace {

// A breakable node takes several lines when it is wider than this, unless it is within too many.
constexpr size_t kWidestUnbroken = 72;
constexpr size_t kDeepestBreak = 2000;
constexpr const char* kFor = "for ";

static_assert(syntax_flag::kDefinition == span_flag::kDefinition &&
              syntax_flag::kUse == span_flag::kUse);

class Writer {
 public:
  Writer(const SyntaxTree& tree, bool with_spans, bool quotes_names)
      : tree_(tree), with_spans_(with_spans), quotes_names_(quotes_names) {
    for (uint32_t i = 1; quotes_names && i < tree.size(); ++i) {
      if (tree[SyntaxId{i}].kind != SyntaxKind::kDef) continue;
      const std::string_view name = tree.TextOf(tree.Resolve(tree.Child(SyntaxId{i}, 0)));
      if (!IsIdentifier(name)) odd_function_names_.insert(name);
    }
  }

  Listing Run(SyntaxId block, Value root) {
    listing_.spans.push_back({0, 0, kNoSpan, root, 0});
    Push(Action::kStatement, block);
    while (!tasks_.empty()) {
      const Task task = tasks_.back();
      tasks_.pop_back();
      first_new_ = tasks_.size();
      Perform(task);
      std::reverse(tasks_.begin() + static_cast<ptrdiff_t>(first_new_), tasks_.end());
    }
    listing_.spans[0].end = Offset();
    listing_.text.assign(text_.data(), text_.size());
    return std::move(listing_);
  }

 private:
  enum class Action : uint8_t {
    kExpression,
    kBareTuple,  // An expression that loses its parentheses if it is a tuple.
    kItem,       // An expression on a line of its own.
    kEntry,      // Starts the span of a dict's entry on a line of its own.
    kStatement,
    kToken,
    kTextOf,
    kNewLine,
    kItemLine,  // A new line within brackets.
    kBlankLine,
    kIndent,
    kDedent,
    kPassIfEmpty,
    kEndSpan,
    kLabelLoop,  // Comes just after the loop's variables.
    kBeginAnnotation,
    kBeginNote,
    kEndNote,
    kBeginQuote,
    kEndQuote,
  };

  // Performing one pushes its parts in reading order, and Run then reverses them.
  struct Task {
    Action action;
    uint8_t precedence = kLoosest;  // Anything looser needs parentheses.
    SyntaxId id = kNoSyntax;
    const char* token = nullptr;
  };

  void Push(Action action, SyntaxId id = kNoSyntax) { tasks_.push_back({action, kLoosest, id}); }
  // Most text is tokens and names, which need no task if no earlier part is waiting.
  [[nodiscard]] bool IsUpToDate() const { return tasks_.size() == first_new_; }
  void Token(const char* token) {
    if (IsUpToDate()) return Write(token);
    tasks_.push_back({Action::kToken, kLoosest, kNoSyntax, token});
  }
  void Text(SyntaxId id) {
    if (IsUpToDate()) return WriteTextOf(id);
    Push(Action::kTextOf, id);
  }
  void Nested(SyntaxId id, int precedence = kLoosest) {
    if (IsUpToDate()) {
      const SyntaxId target = tree_.Resolve(id);
      if (tree_[target].kind == SyntaxKind::kName || tree_[target].kind == SyntaxKind::kLiteral) {
        size_t spans = BeginSpans(id, false);
        Text(target);
        while (spans-- > 0) EndSpan();
        return;
      }
    }
    tasks_.push_back({Action::kExpression, static_cast<uint8_t>(precedence), id});
  }
  void OptionalNested(const char* before, SyntaxId id) {
    if (!IsPresent(id)) return;
    Token(before);
    Nested(id);
  }
  [[nodiscard]] bool IsPresent(SyntaxId id) const { return tree_.Resolve(id) != kNoSyntax; }
  [[nodiscard]] uint32_t Offset() const { return static_cast<uint32_t>(text_.size()); }

  void Write(const char* token) {
    for (; *token != 0; ++token) text_.push_back(*token);
  }
  void WriteEscaped(std::string_view text, bool in_string) {
    if (in_string || std::ranges::any_of(text, [](char c) { return c < ' ' || c > '~'; })) {
      escaped_.clear();
      AppendEscaped(escaped_, text, in_string);
      text = escaped_;
    }
    for (const char byte : text) text_.push_back(byte);
  }

  void WriteTextOf(SyntaxId id) {
    if (quotes_names_ && NeedsQuotes(id))
      return WriteEscaped(QuotedName(tree_.TextOf(id)), quotes_ > 0);
    WriteEscaped(tree_.TextOf(id), false);
  }
  [[nodiscard]] bool NeedsQuotes(SyntaxId id) const {
    const SyntaxKind kind = tree_[id].kind;
    const std::string_view name = tree_.TextOf(id);
    if (kind == SyntaxKind::kKeyword) return !IsIdentifier(name);
    if (kind != SyntaxKind::kName && kind != SyntaxKind::kAttribute) return false;
    // The dots of a type or operator are Python's own.
    return !IsDottedName(name) || odd_function_names_.contains(name);
  }

  void Perform(const Task& task) {
    switch (task.action) {
      case Action::kExpression:
      case Action::kBareTuple:
      case Action::kItem:
        return Expression(task);
      case Action::kEntry:
        return BeginItem(task.id);
      case Action::kStatement:
        return Statement(task.id);
      case Action::kToken:
        return Write(task.token);
      case Action::kTextOf:
        return WriteTextOf(task.id);
      case Action::kNewLine:
        return NewLine();
      case Action::kItemLine:
        return StartLine(ItemIndent(depth_));
      case Action::kBlankLine:
        wants_blank_line_ = true;
        return;
      case Action::kIndent:
        ++depth_;
        is_body_empty_ = true;
        return;
      case Action::kDedent:
        --depth_;
        is_body_empty_ = false;
        return;
      case Action::kPassIfEmpty:
        if (!is_body_empty_) return;
        NewLine();
        Write("pass");
        return;
      case Action::kEndSpan:
        return EndSpan();
      case Action::kLabelLoop:
        return LabelLoop();
      case Action::kBeginNote:
        in_note_ = true;
        return;
      case Action::kBeginAnnotation:
        Write(": ");
        annotation_start_ = Offset();
        return;
      case Action::kEndNote:
        in_note_ = false;
        return;
      case Action::kBeginQuote:
        ++quotes_;
        return;
      case Action::kEndQuote:
        --quotes_;
        return;
    }
  }

  void NewLine() { StartLine(StatementIndent(depth_)); }

  void StartLine(std::string_view indent) {
    if (std::exchange(wants_blank_line_, false)) Write("\n");
    if (std::exchange(has_lines_, true)) Write("\n");
    text_.insert(text_.end(), indent.begin(), indent.end());
  }

  void EndSpan() {
    if (!with_spans_) return;
    listing_.spans[open_span_].end = Offset();
    open_span_ = listing_.spans[open_span_].parent;
  }

  void BeginSpan(Value value, uint8_t flags) {
    if (!with_spans_) return;
    if (in_note_) flags |= span_flag::kNote;
    const Span& previous = listing_.spans.back();
    if (Offset() == annotation_start_ && previous.Has(span_flag::kDefinition) &&
        previous.end + 2 == Offset()) {
      flags |= span_flag::kAnnotation;
    }
    listing_.spans.push_back({Offset(), 0, open_span_, value, flags});
    open_span_ = static_cast<uint32_t>(listing_.spans.size() - 1);
  }

  // Begins a span for each origin from `id` to what it stands for, and returns how many.
  // `has_one` says that the open span began here, and can serve for the same value.
  size_t BeginSpans(SyntaxId id, bool has_one) {
    if (!with_spans_) return 0;
    size_t count = 0;
    for (;; id = tree_.Child(id, 0)) {
      const Syntax& node = tree_[id];
      if ((node.flags & syntax_flag::kHasOrigin) != 0) {
        if (!has_one || listing_.spans[open_span_].value != node.origin) {
          BeginSpan(node.origin, 0);
          has_one = true;
          ++count;
        }
        listing_.spans[open_span_].flags |=
            node.flags & (syntax_flag::kDefinition | syntax_flag::kUse);
      }
      if (node.kind != SyntaxKind::kAlias) return count;
    }
  }

  void EndSpans(size_t count) {
    while (count-- > 0) Push(Action::kEndSpan);
  }

  void BeginItem(SyntaxId id) {
    while ((tree_[id].flags & syntax_flag::kHasOrigin) == 0 &&
           (tree_[id].kind == SyntaxKind::kAlias || tree_[id].kind == SyntaxKind::kKeyword)) {
      id = tree_.Child(id, 0);
    }
    const bool has_origin = (tree_[id].flags & syntax_flag::kHasOrigin) != 0;
    BeginSpan(has_origin ? tree_[id].origin : listing_.spans[open_span_].value,
              span_flag::kStatement);
  }

  void Statement(SyntaxId alias) {
    const SyntaxId id = tree_.Resolve(alias);
    const SyntaxKind kind = tree_[id].kind;
    if (kind == SyntaxKind::kAbsent) return;
    if (kind == SyntaxKind::kBlock) {
      for (const SyntaxId child : tree_.ChildrenOf(id)) Push(Action::kStatement, child);
      return;
    }
    if (kind == SyntaxKind::kComment && tree_.TextOf(id).empty()) {
      wants_blank_line_ = has_lines_;
      return;
    }
    NewLine();
    is_body_empty_ = is_body_empty_ && kind == SyntaxKind::kComment;
    BeginItem(alias);
    const size_t spans = 1 + BeginSpans(alias, true);
    listing_.spans[open_span_].flags |= span_flag::kStatement;
    if (with_spans_ && (tree_[id].flags & syntax_flag::kNamesShared) != 0) {
      listing_.spans[open_span_].flags |= span_flag::kNamesShared;
    }
    StatementParts(id);
    EndSpans(spans);
    if (kind == SyntaxKind::kDef) Push(Action::kBlankLine);
  }

  void StatementParts(SyntaxId id) {
    const auto child = [&](uint32_t position) { return tree_.Child(id, position); };
    switch (tree_[id].kind) {
      case SyntaxKind::kAssign:
        Assignment(id);
        break;
      case SyntaxKind::kExpression:
        Nested(child(0));
        break;
      case SyntaxKind::kFor:
        Token(kFor);
        Push(Action::kBareTuple, child(0));
        if (with_spans_) Push(Action::kLabelLoop);
        OptionalNested(" in ", child(1));
        return Body(id, child(2));
      case SyntaxKind::kWhile:
        OptionalNested("while ", child(0));
        return Body(id, child(1));
      case SyntaxKind::kWith:
        if (with_spans_) LabelBlock(tree_.Resolve(child(0)));
        OptionalNested("with ", child(0));
        OptionalNested(" as ", child(1));
        return Body(id, child(2));
      case SyntaxKind::kIf:
        OptionalNested("if ", child(0));
        Body(id, child(1));
        if (!tree_.HasChildren(tree_.Resolve(child(2)))) return;
        Push(Action::kNewLine);
        Token("else");
        return Body(kNoSyntax, child(2));
      case SyntaxKind::kAssert:
        OptionalNested("assert ", child(0));
        OptionalNested(", ", child(1));
        break;
      case SyntaxKind::kReturn:
        Token("return");
        OptionalNested(" ", child(0));
        break;
      case SyntaxKind::kDef:
        Decorators(child(1));
        OptionalNested("def ", child(0));
        Token("(");
        Joined(tree_.ChildrenOf(child(2)));
        Token(")");
        OptionalNested(" -> ", child(3));
        return Body(id, child(4));
      case SyntaxKind::kClass:
        Decorators(child(1));
        OptionalNested("class ", child(0));
        return Body(id, child(2));
      case SyntaxKind::kComment:
        Token("# ");
        Push(Action::kTextOf, id);
        break;
      default:
        ExpressionParts(id, false);
    }
    Note(id);
  }

  void LabelLoop() {
    const size_t start = listing_.spans[open_span_].begin + std::string_view(kFor).size();
    const std::string_view variables(text_.data() + start, text_.size() - start);
    listing_.labels.push_back({open_span_, Concat("loop ", variables)});
  }

  // For `with T.sblock("name")`.
  void LabelBlock(SyntaxId context) {
    if (tree_[context].kind != SyntaxKind::kCall) return;
    const SyntaxId name = tree_.Resolve(tree_.Child(context, 1));
    if (!tree_.TextOf(tree_.Resolve(tree_.Child(context, 0))).ends_with("block") ||
        tree_[name].kind != SyntaxKind::kString || tree_.TextOf(name).empty()) {
      return;
    }
    std::string label = "block ";
    AppendEscaped(label, tree_.TextOf(name), true);
    listing_.labels.push_back({open_span_, std::move(label), true});
  }

  void Assignment(SyntaxId id) {
    Push(Action::kBareTuple, tree_.Child(id, 0));
    if (IsPresent(tree_.Child(id, 2))) {
      Push(Action::kBeginAnnotation);
      Nested(tree_.Child(id, 2));
    }
    const SyntaxId value = tree_.Child(id, 1);
    if (!IsPresent(value)) return;
    Token(" = ");
    const bool has_several = tree_.Child(tree_.Resolve(value), 1) != kNoSyntax;
    Push(has_several ? Action::kBareTuple : Action::kExpression, value);
  }

  void Decorators(SyntaxId list) {
    for (const SyntaxId decorator : tree_.ChildrenOf(list)) {
      OptionalNested("@", decorator);
      Push(Action::kNewLine);
    }
  }

  void Body(SyntaxId statement, SyntaxId block) {
    Token(":");
    Note(statement);
    Push(Action::kIndent);
    Push(Action::kStatement, block);
    Push(Action::kPassIfEmpty);
    Push(Action::kDedent);
  }

  void Note(SyntaxId statement) {
    const SyntaxId note = tree_[statement].note;
    if (note == kNoSyntax) return;
    Token("  # ");
    Push(Action::kBeginNote);
    Joined(tree_.ChildrenOf(note), "; ");
    Push(Action::kEndNote);
  }

  void Expression(const Task& task) {
    const SyntaxId id = tree_.Resolve(task.id);
    if (PrecedenceOf(tree_[id]) < task.precedence) {
      Token("(");
      Nested(task.id);
      Token(")");
      return;
    }
    const bool is_item = task.action == Action::kItem;
    if (is_item) BeginItem(task.id);
    const size_t spans = BeginSpans(task.id, is_item) + (is_item ? 1 : 0);
    ExpressionParts(id, task.action == Action::kBareTuple);
    EndSpans(spans);
  }

  static Precedence PrecedenceOf(const Syntax& node) {
    if (node.kind == SyntaxKind::kLambda) return kLambda;
    if (node.kind != SyntaxKind::kOperation) return kAtom;
    return SpellingOf(node.op).precedence;
  }

  void ExpressionParts(SyntaxId id, bool is_bare) {
    SyntaxTree::ChildIterator rest = tree_.ChildrenOf(id);
    const SyntaxId first = *rest;
    ++rest;
    switch (tree_[id].kind) {
      case SyntaxKind::kName:
      case SyntaxKind::kLiteral:
        return WriteTextOf(id);
      case SyntaxKind::kString:
        return StringLiteral(tree_.TextOf(id));
      case SyntaxKind::kQuoted:
        Token(quotes_ == 0 ? "\"" : "");
        Push(Action::kBeginQuote);
        Nested(first);
        Push(Action::kEndQuote);
        return Token(quotes_ == 0 ? "\"" : "");
      case SyntaxKind::kAttribute:
        Nested(first, kAtom);
        Token(".");
        return Text(id);
      case SyntaxKind::kIndex:
        Nested(first, kAtom);
        Token(rest == rest.end() ? "[()" : "[");
        Joined(rest);
        return Token("]");
      case SyntaxKind::kSlice:
        OptionalNested("", first);
        Token(":");
        OptionalNested("", *rest);
        return OptionalNested(":", tree_.Child(id, 2));
      case SyntaxKind::kCall:
        Callee(first);
        return Bracketed(id, "(", rest, ")");
      case SyntaxKind::kKeyword:
        WriteTextOf(id);
        Write("=");
        return Nested(first);
      case SyntaxKind::kOperation:
        return Operation(id);
      case SyntaxKind::kTuple: {
        const bool is_single = first != kNoSyntax && rest == rest.end();
        if (!is_bare) return Bracketed(id, "(", tree_.ChildrenOf(id), is_single ? ",)" : ")");
        Joined(tree_.ChildrenOf(id));
        return Token(is_single ? "," : "");
      }
      case SyntaxKind::kList:
        return Bracketed(id, "[", tree_.ChildrenOf(id), "]");
      case SyntaxKind::kDict:
        return Dict(id);
      case SyntaxKind::kLambda:
        Token("lambda ");
        Joined(rest);
        return OptionalNested(": ", first);
      case SyntaxKind::kAssign:
        return Assignment(id);
      default:
        Write("None");
    }
  }

  // Nearly every one is like `T.int64`, and shows no value of its own.
  void Callee(SyntaxId id) {
    const Syntax& node = tree_[id];
    if (node.kind != SyntaxKind::kAttribute || (node.flags & syntax_flag::kHasOrigin) != 0) {
      return Nested(id, kAtom);
    }
    Nested(*tree_.ChildrenOf(id), kAtom);
    Token(".");
    Text(id);
  }

  void StringLiteral(std::string_view content) {
    std::string literal = "\"";
    AppendEscaped(literal, content, true);
    literal += '"';
    WriteEscaped(literal, quotes_ > 0);
  }

  void Operation(SyntaxId id) {
    const Operator op = tree_[id].op;
    const auto [token, precedence] = SpellingOf(op);
    const SyntaxId first = tree_.Child(id, 0);
    const SyntaxId second = tree_.Child(id, 1);
    if (op <= Operator::kNot) {
      Token(token);
      Nested(first, precedence);
    } else if (op == Operator::kIfElse) {
      Nested(second, precedence);
      Token(token);
      Nested(first, precedence + 1);
      Token(" else ");
      Nested(tree_.Child(id, 2), precedence + 1);
    } else {
      Nested(first, op == Operator::kPower ? kAtom : precedence);
      Token(token);
      Nested(second, op == Operator::kPower ? kSign : precedence + 1);
    }
  }

  void Joined(SyntaxTree::ChildIterator items, const char* separator = ", ") {
    bool is_first = true;
    for (const SyntaxId item : items) {
      if (!IsPresent(item)) continue;
      if (!std::exchange(is_first, false)) Token(separator);
      Nested(item);
    }
  }

  void Bracketed(SyntaxId id, const char* open, SyntaxTree::ChildIterator items,
                 const char* close) {
    Token(open);
    if (items != items.end() && Breaks(id)) {
      Push(Action::kIndent);
      for (const SyntaxId item : items) {
        Push(Action::kItemLine);
        Push(Action::kItem, item);
        Token(",");
      }
      Push(Action::kDedent);
      Push(Action::kItemLine);
    } else {
      Joined(items);
    }
    Token(close);
  }

  void Dict(SyntaxId id) {
    const bool breaks = Breaks(id);
    Token("{");
    if (breaks) Push(Action::kIndent);
    for (auto item = tree_.ChildrenOf(id); item != item.end();) {
      const SyntaxId key = *item;
      ++item;
      const SyntaxId value = *item;
      ++item;
      if (breaks) {
        Push(Action::kItemLine);
        Push(Action::kEntry, value);
      }
      Nested(key);
      OptionalNested(": ", value);
      if (breaks) Push(Action::kEndSpan);
      if (breaks || item != item.end()) Token(breaks ? "," : ", ");
    }
    if (breaks) {
      Push(Action::kDedent);
      Push(Action::kItemLine);
    }
    Token("}");
  }

  // Looks at no more of the tree than would fit.
  bool Breaks(SyntaxId id) {
    if ((tree_[id].flags & syntax_flag::kBreakable) == 0) return false;
    if (in_note_ || quotes_ > 0 || depth_ > kDeepestBreak) return false;
    size_t width = 0;
    unmeasured_.assign(1, id);
    while (!unmeasured_.empty()) {
      const SyntaxId next = tree_.Resolve(unmeasured_.back());
      unmeasured_.pop_back();
      width += tree_.TextOf(next).size();
      for (const SyntaxId child : tree_.ChildrenOf(next)) {
        width += 2;
        if (width > kWidestUnbroken) return true;
        unmeasured_.push_back(child);
      }
    }
    return width > kWidestUnbroken;
  }

  const SyntaxTree& tree_;
  bool with_spans_;
  bool quotes_names_;
  std::set<std::string_view> odd_function_names_;
  Listing listing_;
  std::vector<char> text_;  // Unlike a string's, its appends are inlined.
  std::string escaped_;
  size_t first_new_ = 0;  // Where the parts of the task in progress start.
  std::vector<Task> tasks_;
  std::vector<SyntaxId> unmeasured_;
  uint32_t open_span_ = 0;
  uint32_t annotation_start_ = 0;
  size_t depth_ = 0;
  size_t quotes_ = 0;
  bool has_lines_ = false;
  bool wants_blank_line_ = false;
  bool is_body_empty_ = false;
  bool in_note_ = false;
};

}  // namespace

Listing WriteScript(const SyntaxTree& tree, SyntaxId block, Value root, bool with_spans,
                    bool quotes_names) {
  return Writer(tree, with_spans, quotes_names).Run(block, root);
}

}  // namespace irlens
