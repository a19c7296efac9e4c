#include "families/mlir/read/items.h"

#include <algorithm>

#include "families/mlir/read/resources.h"
#include "graph/text.h"

namespace irlens::mlir {
namespace {

// An alias is one type or attribute, so outside its brackets it has few terms. Without a limit,
// aliases of aliases could double their way out of memory.
constexpr size_t kMostAliasItems = 64;

constexpr std::string_view kBuiltinResources = "dialect_resources.builtin.";

constexpr char CloserOf(char opener) { return opener == '(' ? ')' : static_cast<char>(opener + 2); }

}  // namespace

Token ItemStack::Take(Token token, Floor floor) {
  std::string_view text = lexer_.TextOf(token);
  switch (token.kind) {
    case '%':
      if (text.ends_with("#0")) text.remove_suffix(2);
      [[fallthrough]];
    case '^':
      KeepFlat(floor);
      break;
    case '@':
      if (text[1] != '"') break;
      Push(token, terms_.String(Concat('@', Unquoted(text.substr(1)))));
      return token;
    case '#':
    case '!':
      TakeAttributeName(token);
      return token;
    case kind::kWord: {
      const std::optional<Token> last = text == "loc"              ? SkipLocation(token, floor)
                                        : text == "dense_resource" ? TakeResource(token)
                                        : text == "distinct"       ? TakeDistinct(token)
                                                                   : std::nullopt;
      if (last) return *last;
      break;
    }
    case kind::kString:
      // How releases up to 15 print a constant that they have left out.
      if (text == "\"0xDEADBEEF\"" && items.size() >= 4 &&
          TextOf(graph_, items[items.size() - 4].value) == "opaque") {
        NoteUnknown(token, terms_.String(kElided));
      }
      break;
    case kind::kOperator:
      // A lone `%` or `@` must not pass for a name.
      Push(token, terms_.String(text.size() == 1 ? Concat('\\', text) : std::string(text)));
      return token;
    case kind::kOpenMetadata:
    case kind::kCloseMetadata:
      lexer_.Fail(token.begin, Concat(Quote(text), " is out of place"));
    case '(':
      if (const std::optional<Token> last = TakeKnownList(token, floor)) return *last;
      [[fallthrough]];
    case '[':
    case '{':
    case '<':
      brackets.push_back({token.kind, false, static_cast<uint32_t>(items.size())});
      PushPunctuation(token);
      return token;
    case '>':
      // Or else it compares, as in an affine set.
      if (brackets.size() == floor.brackets || brackets.back().kind != '<') {
        if (const Token next = lexer_.After(token); next.kind == '=') {
          Push({kind::kOperator, token.begin, next.end}, terms_.String(">="));
          return next;
        }
        break;
      }
      [[fallthrough]];
    case ')':
    case ']':
    case '}':
      Close(token, floor);
      return token;
    case ',':
    case ':':
    case '=':
      PushPunctuation(token);
      return token;
    default:
      break;
  }
  Push(token, terms_.String(text));
  return token;
}

void ItemStack::PushPunctuation(Token token) {
  Value& known = punctuation_[static_cast<uint8_t>(token.kind)];
  if (known.is_none()) known = terms_.String(lexer_.TextOf(token));
  Push(token, known);
}

void ItemStack::PushRegionMark(Token brace, Floor floor) {
  KeepFlat(floor);
  Push(brace, terms_.String(kRegionMark));
}

void ItemStack::FailUnclosed(Token found) const {
  const Bracket& open = brackets.back();
  lexer_.Expected(Concat('"', CloserOf(open.kind), "\" to close the \"", open.kind, "\" at ",
                         lexer_.PlaceOf(items[open.index].range.begin)),
                  found);
}

bool ItemStack::FollowsName(size_t index, Floor floor) const {
  if (index <= floor.items) return false;
  const char before = items[index - 1].kind;
  return before == kind::kWord || before == kind::kDottedWord || before == '#' || before == '!';
}

void ItemStack::Close(Token token, Floor floor) {
  if (brackets.size() == floor.brackets) {
    lexer_.Fail(token.begin, Concat("this \"", token.kind, "\" closes nothing"));
  }
  const Bracket open = brackets.back();
  if (CloserOf(open.kind) != token.kind) FailUnclosed(token);
  brackets.pop_back();
  if (open.stays_flat) {
    KeepFlat(floor);
    PushPunctuation(token);
    return;
  }
  const std::span<Item> inside = std::span(items).subspan(open.index + 1);
  const bool follows_name = FollowsName(open.index, floor);
  head_ = follows_name ? graph_.BytesOf(items[open.index - 1].value) : "";
  if (open.kind == '(' && follows_name && inside.size() == 1 && brackets.size() == floor.brackets) {
    inside[0].value = terms_.WithoutPrefix(head_, inside[0].value);
  }
  const bool takes_name = open.kind == '<' && follows_name && !head_.ends_with('>');
  if (!takes_name) head_.clear();
  head_ += open.kind;
  std::optional<Value> term = open.kind == '{' ? terms_.Dictionary(inside) : std::nullopt;
  if (!term) term = terms_.Join(head_, inside, lexer_.TextOf(token));
  items.resize(open.index + (takes_name ? 0 : 1));
  Item& folded = items.back();
  folded = {*term, {folded.range.begin, token.end}, kind::kGroup};
  if (open.kind != '(' || follows_name) return;
  const std::string_view written = lexer_.PlainListAt(folded.range.begin);
  if (!written.empty() && written == TextOf(graph_, *term)) known_lists_.Insert(*term);
}

// In the generic form each operation ends in a signature, and most signatures recur.
std::optional<Token> ItemStack::TakeKnownList(Token open, Floor floor) {
  if (FollowsName(items.size(), floor)) return std::nullopt;
  const std::string_view written = lexer_.PlainListAt(open.begin);
  if (written.empty()) return std::nullopt;
  const Value term = terms_.String(written);
  if (!known_lists_.Contains(term)) return std::nullopt;
  const auto end = static_cast<uint32_t>(open.begin + written.size());
  Push({kind::kGroup, open.begin, end}, term);
  return Token{')', end - 1, end};
}

void ItemStack::TakeAttributeName(Token token) {
  const std::string_view name = lexer_.TextOf(token);
  const bool is_applied = lexer_.text().substr(token.end).starts_with('<');
  const bool is_dialects =
      name.find('.') != std::string_view::npos || is_applied || (name[1] >= '0' && name[1] <= '9');
  const auto alias = is_applied ? aliases_.end() : aliases_.find(name);
  if (alias == aliases_.end()) {
    if (!is_dialects && lexer_.After(token).kind != '<') {
      NoteUnknown(token, terms_.String(Concat("the undefined alias ", name)));
    }
    Push(token, terms_.String(name));
    return;
  }
  for (const Item& item : alias->second.items) {
    items.push_back({item.value, {token.begin, token.end}, item.kind});
  }
  NoteGloss({token.begin, token.end}, alias->second.term);
  if (!alias->second.unknown.is_none()) NoteUnknown(token, alias->second.unknown);
}

void ItemStack::DefineAlias(Token name, Floor floor) {
  const auto fail = [&](std::string_view why) {
    lexer_.Fail(name.begin, Concat("the alias ", Printable(lexer_.TextOf(name)), why));
  };
  Alias alias{{items.begin() + floor.items, items.end()}, {}, {}};
  items.resize(floor.items);
  const auto is_local = [](const Item& item) { return item.kind == '%' || item.kind == '^'; };
  if (alias.items.empty() || alias.items.size() > kMostAliasItems ||
      std::ranges::any_of(alias.items, is_local)) {
    fail(" must stand for one type or attribute");
  }
  alias.term = alias.items.size() == 1 ? alias.items[0].value : terms_.Join("", alias.items, "");
  // They count where the alias is used.
  while (!unknowns_.empty() && graph_.IntOf(unknowns_[unknowns_.size() - 2]) > name.begin) {
    alias.unknown = unknowns_.back();
    unknowns_.resize(unknowns_.size() - 2);
  }
  if (!aliases_.emplace(lexer_.TextOf(name), std::move(alias)).second) {
    fail(" is defined twice; if the file holds several programs, pick one");
  }
}

std::optional<Token> ItemStack::SkipLocation(Token word, Floor floor) {
  const size_t depth = brackets.size() - floor.brackets;
  if (keeps_locations || word.begin < kept_until_ || depth > 1 ||
      (depth == 1 && brackets.back().kind != '(')) {
    return std::nullopt;
  }
  const char before = items.size() > floor.items ? items.back().kind : kind::kWord;
  Token last = lexer_.After(word);
  if (last.kind != '(' || before == '=' || before == ',' || (before == '(' && depth == 1)) {
    return std::nullopt;
  }
  for (uint32_t open = 1; open > 0; open += last.kind == '(' ? 1 : last.kind == ')' ? -1 : 0) {
    last = lexer_.After(last);
    if (last.kind == kind::kEnd) lexer_.Fail(word.begin, "this location is not closed");
  }
  // A location ends its operation or argument. If more follows, this is an attribute.
  const Token next = lexer_.After(last);
  const bool goes_on =
      depth == 1 ? next.kind != ',' && next.kind != ')' && next.kind != '='
                 : std::string_view(":,([{<a").find(next.kind) != std::string_view::npos ||
                       lexer_.TextOf(next) == "loc";
  if (!goes_on) {
    NoteGloss({word.begin, last.end}, {});
    return last;
  }
  kept_until_ = last.end;
  return std::nullopt;
}

void ItemStack::ScanResources() {
  if (!resources_) resources_ = ReadResources(lexer_);
}

std::optional<Token> ItemStack::TakeResource(Token word) {
  const Token open = lexer_.After(word);
  const Token key = lexer_.After(open);
  const Token close = lexer_.After(key);
  if (open.kind != '<' || close.kind != '>') return std::nullopt;
  ScanResources();
  const std::string_view name = Unquoted(lexer_.TextOf(key));
  const std::string path = Concat(kBuiltinResources, name);
  const auto bytes = resources_->find(path);
  if (bytes == resources_->end()) {
    NoteUnknown(word,
                terms_.String(name == "__elided__"
                                  ? std::string(kElided)
                                  : Concat("the missing bytes of the resource ", Quote(name))));
  }
  Value& term = named_resources_[path];
  if (term.is_none()) {
    std::vector<Value> entries = {terms_.String("dense_resource"),
                                  terms_.String(Concat('<', name, '>'))};
    if (bytes != resources_->end()) {
      entries.push_back(terms_.String("bytes"));
      entries.push_back(terms_.String(lexer_.TextOf(bytes->second)));
    }
    term = terms_.Container(Tag::kMap, entries);
  }
  NoteGloss({word.begin, close.end}, term);
  Push({kind::kGroup, word.begin, close.end}, term);
  return close;
}

Value ItemStack::OtherResources() {
  if (!resources_) return {};
  std::vector<Value> entries;
  for (const auto& [path, token] : *resources_) {
    // These count where they are used, and MLIR drops those that are not.
    if (path.starts_with(kBuiltinResources)) continue;
    entries.push_back(terms_.String(Concat("resource ", path)));
    entries.push_back(terms_.String(lexer_.TextOf(token)));
  }
  return entries.empty() ? Value() : terms_.Container(Tag::kMap, entries);
}

std::optional<Token> ItemStack::TakeDistinct(Token word) {
  const Token open = lexer_.After(word);
  const Token number = lexer_.After(open);
  const Token close = lexer_.After(number);
  if (open.kind != '[' || number.kind != kind::kNumber || close.kind != ']') return std::nullopt;
  Value& term = distincts_[lexer_.TextOf(number)];
  if (term.is_none()) {
    const Value name = terms_.String(Concat("distinct[", lexer_.TextOf(number), ']'));
    const Value identity = graph_.AddObject(*types_.value, std::array{name});
    term = graph_.AddObject(*types_.distinct, std::array{identity});
  }
  Push({kind::kGroup, word.begin, close.end}, term);
  return close;
}

void ItemStack::NoteGloss(TextRange range, Value term) {
  glosses_.insert(glosses_.end(), {Value::SmallInt(range.begin), Value::SmallInt(range.end), term});
}

void ItemStack::NoteUnknown(Token token, Value what) {
  unknowns_.push_back(Value::SmallInt(token.begin));
  unknowns_.push_back(what);
}

}  // namespace irlens::mlir
