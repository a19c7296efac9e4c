#include "families/mlir/read/parser.h"

#include <algorithm>

#include "families/mlir/layout.h"
#include "families/mlir/read/boundaries.h"
#include "families/mlir/read/items.h"
#include "graph/text.h"
#include "graph/whole_number.h"

namespace irlens::mlir {
namespace {

using Kind = Draft::Kind;
using Floor = ItemStack::Floor;

constexpr std::string_view kModule = "builtin.module";

// Tokens go on the item stack as part of the current operation. At a `=` or `:` it may turn out
// that the last few were the results of the next one, or a label, and they are then cut off.
class Parser {
 public:
  Parser(Graph& graph, const NodeTypes& types, const Lexer& lexer, Terms& terms)
      : graph_(graph),
        lexer_(lexer),
        terms_(terms),
        stack_(graph, types, lexer, terms),
        items_(stack_.items),
        results_left_(lexer.text().size()) {}

  Draft Run() && {
    Open(Kind::kOp, terms_.String(kModule), 0, 0);
    stack_.PushRegionMark({'{', 0, 0}, {});
    EnterRegion(0);
    for (Token token = lexer_.First(); token.kind != kind::kEnd; token = lexer_.After(last_)) {
      last_ = Step(token);
    }
    Finish();
    return std::move(draft_);
  }

 private:
  // A statement that has not ended.
  struct Frame {
    uint32_t index;
    // Its results start at `first_result`, and its header at the floor.
    uint32_t first_result;
    Floor floor;
    // The items that came after its last region start here.
    uint32_t after_region = 0;
    // While its region or block is open, the floor of what is not yet a statement in there.
    bool is_inside = false;
    Floor inner = {};
    uint32_t brace = 0;
    TextRange name = {};
  };

  Draft::Statement& StatementOf(const Frame& frame) { return draft_.statements[frame.index]; }
  [[nodiscard]] bool InOp() const { return !frames_.back().is_inside; }
  [[nodiscard]] Floor CurrentFloor() const {
    return InOp() ? frames_.back().floor : frames_.back().inner;
  }
  [[nodiscard]] bool AtFileLevel() const { return frames_.size() == (InOp() ? 2U : 1U); }

  // Gives the last token that it has used.
  Token Step(Token token) {
    const Floor floor = CurrentFloor();
    const size_t depth = stack_.brackets.size() - floor.brackets;
    if (token.kind == '{' && OpensRegion(token, depth)) {
      OpenRegion(token);
      return token;
    }
    if (depth > 0) return stack_.Take(token, floor);
    switch (token.kind) {
      case kind::kWord:
      case kind::kDottedWord:
      case kind::kString:
        if (!StartsOp(token)) break;
        EndOp(Size(), last_.end);
        StartOp(token, token.begin, Size());
        return token;
      case '=':
        if (const auto name = StartOpWithResults(token)) return *name;
        break;
      case ':':
        if (StartBlock(token)) return token;
        break;
      case '}':
        CloseRegion(token);
        return token;
      case '#':
      case '!':
        if (!StartsAlias(token)) break;
        EndOp(Size(), last_.end);
        return ReadAlias(token);
      case kind::kOpenMetadata:
        if (!AtFileLevel()) break;
        EndOp(Size(), last_.end);
        stack_.ScanResources();
        while (token.kind != kind::kCloseMetadata) token = lexer_.After(token);
        return token;
      case '%':
      case '^':
        before_name_.resize(Size() + 1);
        before_name_.back() = last_.end;
        return stack_.Take(token, floor);
      default:
        break;
    }
    if (!InOp() && Size() == floor.items) lexer_.Expected("an operation", token);
    return stack_.Take(token, floor);
  }

  [[nodiscard]] uint32_t Size() const { return static_cast<uint32_t>(items_.size()); }

  bool StartsOp(Token token) {
    if (!InOp()) {
      return Size() == CurrentFloor().items &&
             (token.kind != kind::kString || lexer_.After(token).kind == '(');
    }
    const bool follows_name = last_.end == frames_.back().name.end;
    // As in `torch.operator "onnx.Add"(%x)`.
    if (token.kind == kind::kString && follows_name) return false;
    return !AwaitsMore(lexer_, last_) && IsSurelyOpName(lexer_, token);
  }

  void Open(Kind kind, Value name, uint32_t begin, uint32_t first_result) {
    frames_.push_back(
        {static_cast<uint32_t>(draft_.statements.size()), first_result, stack_.Top()});
    Draft::Statement& statement = draft_.statements.emplace_back();
    statement.kind = kind;
    statement.name = name;
    statement.range.begin = begin;
  }

  void StartOp(Token name, uint32_t begin, uint32_t first_result) {
    const std::string_view text = lexer_.TextOf(name);
    Open(Kind::kOp, name.kind == kind::kWord ? WithDialect(text) : terms_.String(text), begin,
         first_result);
    draft_.statements.back().is_generic = name.kind == kind::kString;
    frames_.back().name = {name.begin, name.end};
  }

  // A module is printed with or without its dialect, depending on what is printed around it.
  Value WithDialect(std::string_view word) {
    if (word == "module") return terms_.String(kModule);
    auto parent = frames_.rbegin();
    if (StatementOf(*parent).kind == Kind::kBlock) ++parent;
    const bool is_in_func = graph_.BytesOf(StatementOf(*parent).name) == "func.func";
    const bool is_funcs = word == "return" || word == "constant" || word.starts_with("call");
    return terms_.String(Concat(is_in_func && is_funcs ? "func." : "", word));
  }

  // At the `=` of `%a, %b:2 = name`.
  std::optional<Token> StartOpWithResults(Token equals) {
    const uint32_t floor = CurrentFloor().items;
    uint32_t first = Size();
    for (uint32_t end = first;; end = first - 1) {
      const bool has_count =
          end >= floor + 3 && items_[end - 1].kind == kind::kNumber && items_[end - 2].kind == ':';
      const uint32_t name = end - (has_count ? 3 : 1);
      if (end == floor || items_[name].kind != '%') break;
      first = name;
      if (first == floor || items_[first - 1].kind != ',') break;
    }
    const Token name = lexer_.After(equals);
    if (first == Size() || !NamesOpAfterResults(lexer_, name)) return std::nullopt;
    cut_.assign(items_.begin() + first, items_.end());
    EndOp(first, before_name_[first]);
    const uint32_t first_result = Size();
    for (size_t i = 0; i < cut_.size(); ++i) {
      if (cut_[i].kind == '%') items_.push_back(cut_[i]);
      if (cut_[i].kind == kind::kNumber) AddFurtherResults(cut_[i - 2], cut_[i]);
    }
    StartOp(name, cut_[0].range.begin, first_result);
    return name;
  }

  // `%0:3` also defines `%0#1` and `%0#2`.
  void AddFurtherResults(const Item& name, const Item& number) {
    const size_t count = WholeNumber<size_t>(graph_.BytesOf(number.value)).value_or(0);
    const std::string stem(graph_.BytesOf(name.value));
    // Each result has a type somewhere in the text.
    if (count == 0 || count > results_left_ / (1 + (stem.size() / 16))) {
      lexer_.Fail(number.range.begin, "this cannot be the number of an operation's results");
    }
    results_left_ -= count * (1 + (stem.size() / 16));
    for (size_t i = 1; i < count; ++i) {
      items_.push_back({terms_.String(Concat(stem, '#', i)), name.range, '%'});
    }
  }

  // At the `:` of `^label(%a: T):`. In `llvm.invoke ... unwind ^label : () -> ()` a type follows.
  bool StartBlock(Token colon) {
    const uint32_t floor = CurrentFloor().items;
    if (Size() == floor) return false;
    uint32_t first = Size() - 1;
    if (items_[first].kind == ')') {
      for (uint32_t open = 1; open > 0 && first > floor;) {
        const char kind = items_[--first].kind;
        open += kind == ')' ? 1 : kind == '(' ? -1 : 0;
      }
      if (first-- == floor) return false;
    } else if (first > floor && TextOf(graph_, items_[first].value) == "()") {
      --first;
    }
    if (items_[first].kind != '^' || (InOp() && first < frames_.back().after_region)) return false;
    const Token next = lexer_.After(colon);
    if (InOp() && next.kind != '%' && next.kind != '^' && next.kind != '}' &&
        !IsSurelyOpName(lexer_, next)) {
      return false;
    }
    cut_.assign(items_.begin() + first, items_.end());
    const uint32_t end = before_name_[first];
    EndOp(first, end);
    EndBlock(end);
    if (frames_.size() == 1) lexer_.Fail(cut_[0].range.begin, "this label is in no region");
    items_.push_back(cut_[0]);
    Open(Kind::kBlock, terms_.String("block"), cut_[0].range.begin, Size() - 1);
    items_.insert(items_.end(), cut_.begin() + 1, cut_.end());
    frames_.back().is_inside = true;
    frames_.back().inner = stack_.Top();
    return true;
  }

  bool OpensRegion(Token brace, size_t depth) {
    if (!InOp()) return false;
    Draft::Statement& op = StatementOf(frames_.back());
    if (depth > 0) {
      const bool is_in_list = depth == 1 && stack_.brackets.back().kind == '(' &&
                              (last_.kind == '(' || last_.kind == ',');
      return is_in_list && (op.is_generic || (lexer_.After(brace).kind != '}' &&
                                              BracesAt(lexer_, last_, brace) == Braces::kRegion));
    }
    if (op.is_generic) return false;
    const Braces braces = BracesAt(lexer_, last_, brace);
    op.may_define = op.may_define || braces != Braces::kGroup;
    return braces == Braces::kRegion;
  }

  void OpenRegion(Token brace) {
    const Frame op = frames_.back();
    if (!StatementOf(op).has_region) {
      stack_.PushRegionMark(brace, op.floor);
    } else {
      // What stands since the last region is the clause's header, and may open a bracket.
      if (stack_.brackets.size() > op.floor.brackets) {
        ItemStack::Bracket& open = stack_.brackets.back();
        open = {open.kind, true, std::min(open.index, op.after_region - 1)};
      }
      const bool has_header = op.after_region < Size();
      Open(Kind::kClause, terms_.String("region"),
           has_header ? items_[op.after_region].range.begin : brace.begin, op.after_region);
      frames_.back().floor.items = op.after_region;
      draft_.statements.back().may_define = StatementOf(op).may_define;
    }
    EnterRegion(brace.begin);
  }

  void EnterRegion(uint32_t brace) {
    Frame& owner = frames_.back();
    StatementOf(owner).has_region = true;
    owner.is_inside = true;
    owner.inner = stack_.Top();
    owner.brace = brace;
  }

  void CloseRegion(Token brace) {
    EndOp(Size(), last_.end);
    EndBlock(last_.end);
    if (frames_.size() == 1) lexer_.Fail(brace.begin, "this \"}\" closes nothing");
    if (StatementOf(frames_.back()).kind == Kind::kClause) End(brace.end);
    frames_.back().is_inside = false;
    frames_.back().after_region = Size();
  }

  // Ends the current operation, if there is one, with the items below `size`.
  void EndOp(uint32_t size, uint32_t end) {
    items_.resize(size);
    if (!InOp()) {
      if (size == CurrentFloor().items) return;
      const TextRange stray = items_[CurrentFloor().items].range;
      lexer_.Fail(stray.begin,
                  "expected an operation's name after these results, or \":\" "
                  "after this label");
    }
    End(end);
  }

  void EndBlock(uint32_t end) {
    if (StatementOf(frames_.back()).kind == Kind::kBlock) End(end);
  }

  void End(uint32_t end) {
    const Frame frame = frames_.back();
    frames_.pop_back();
    Draft::Statement& statement = StatementOf(frame);
    statement.range.end = end;
    statement.after = static_cast<uint32_t>(draft_.statements.size());
    statement.first_result = static_cast<uint32_t>(draft_.items.size());
    statement.first_item = statement.first_result + frame.floor.items - frame.first_result;
    layout_.Start(statement.range.begin);
    const auto keep = [&](uint32_t from, uint32_t to) {
      for (const Item& item : std::span(items_).subspan(from, to - from)) {
        draft_.items.push_back(item.value);
        layout_.Add(item.range);
      }
    };
    keep(frame.first_result, frame.floor.items);
    layout_.Add(frame.name);
    keep(frame.floor.items, Size());
    statement.end_item = static_cast<uint32_t>(draft_.items.size());
    statement.layout = terms_.Blob(Tag::kBytes, layout_.bytes());
    items_.resize(frame.first_result);
  }

  bool StartsAlias(Token name) {
    return AtFileLevel() && !(InOp() && AwaitsMore(lexer_, last_)) &&
           lexer_.After(name).kind == '=' &&
           lexer_.TextOf(name).find('.') == std::string_view::npos;
  }

  // Outside its brackets, only `:`, `->` and `::` lead from one part of an alias to the next. So
  // no operation can be lost in one that is never used.
  Token ReadAlias(Token name) {
    const Floor floor = stack_.Top();
    Token last = lexer_.After(name);
    // As releases up to 14 print it.
    if (lexer_.TextOf(lexer_.After(last)) == "type") last = lexer_.After(last);
    stack_.keeps_locations = true;
    for (bool awaits_part = true;;) {
      const Token token = lexer_.After(last);
      const bool is_open = stack_.brackets.size() > floor.brackets;
      const bool links =
          token.kind == ':' || token.kind == kind::kArrow || token.kind == kind::kPath;
      const bool opens = token.kind == '(' || token.kind == '[' || token.kind == '<';
      if (token.kind == kind::kEnd && is_open) stack_.FailUnclosed(token);
      if (token.kind == kind::kEnd || (!is_open && !awaits_part && !links && !opens)) break;
      awaits_part = links || token.kind == '-';
      last = stack_.Take(token, floor);
    }
    stack_.keeps_locations = false;
    stack_.DefineAlias(name, floor);
    return last;
  }

  void Finish() {
    const Token end = lexer_.After(last_);
    if (stack_.brackets.size() > CurrentFloor().brackets) stack_.FailUnclosed(end);
    if (InOp() && AwaitsMore(lexer_, last_)) lexer_.Expected("the rest of the operation", end);
    EndOp(Size(), last_.end);
    EndBlock(last_.end);
    if (frames_.size() > 1) {
      lexer_.Expected(Concat("\"}\" to close the region at ", lexer_.PlaceOf(frames_.back().brace)),
                      end);
    }
    End(end.end);
    draft_.other_resources = stack_.OtherResources();
    draft_.unknowns = stack_.TakeUnknowns();
    draft_.glosses = stack_.TakeGlosses();
    const std::vector<Draft::Statement>& all = draft_.statements;
    if (all.size() > 1 && all[1].after == all.size() && all[1].has_region &&
        Unquoted(graph_.BytesOf(all[1].name)) == kModule) {
      draft_.root = 1;
    }
  }

  Graph& graph_;
  const Lexer& lexer_;
  Terms& terms_;
  ItemStack stack_;
  std::vector<Item>& items_;
  Draft draft_;
  std::vector<Frame> frames_;
  Token last_;
  // By the index of a value or label on the stack, the end of the token before it.
  std::vector<uint32_t> before_name_;
  size_t results_left_;
  // Scratch space, kept to spare allocations.
  std::vector<Item> cut_;
  LayoutWriter layout_;
};

}  // namespace

Draft Parse(Graph& graph, const NodeTypes& types, const Lexer& lexer, Terms& terms) {
  return Parser(graph, types, lexer, terms).Run();
}

}  // namespace irlens::mlir
