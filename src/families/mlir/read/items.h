#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "families/mlir/nodes.h"
#include "families/mlir/read/lexer.h"
#include "families/mlir/read/terms.h"

namespace irlens::mlir {

// The items of the statements that are being read, innermost last. It expands aliases, leaves
// locations out, and folds each bracket into a term as it closes. A bracket that holds a value, a
// label or a region stays as it is, so that those are never inside a term.
class ItemStack {
 public:
  struct Bracket {
    char kind;
    // It holds a value, a label or a region.
    bool stays_flat;
    // Of its opening item.
    uint32_t index;
  };

  // Where one header starts. Nothing below is folded into it.
  struct Floor {
    uint32_t items = 0;
    uint32_t brackets = 0;
  };

  ItemStack(Graph& graph, const NodeTypes& types, const Lexer& lexer, Terms& terms)
      : graph_(graph), types_(types), lexer_(lexer), terms_(terms) {}

  // Takes a token, and any others that go with it. It gives the last of them.
  Token Take(Token token, Floor floor);
  void PushRegionMark(Token brace, Floor floor);

  // Moves the items above `floor` into an alias.
  void DefineAlias(Token name, Floor floor);

  [[nodiscard]] Floor Top() const {
    return {static_cast<uint32_t>(items.size()), static_cast<uint32_t>(brackets.size())};
  }
  [[noreturn]] void FailUnclosed(Token found) const;

  // As in Draft. Ask at the end.
  Value OtherResources();
  std::vector<Value> TakeUnknowns() { return std::move(unknowns_); }
  std::vector<Value> TakeGlosses() { return std::move(glosses_); }
  void ScanResources();

  std::vector<Item> items;
  std::vector<Bracket> brackets;
  // As in an alias, where a location is an attribute like any other.
  bool keeps_locations = false;

 private:
  struct Alias {
    std::vector<Item> items;
    // They, as one term.
    Value term;
    // What it holds that the file leaves out, or None.
    Value unknown;
  };

  void Push(Token token, Value value) {
    items.push_back({value, {token.begin, token.end}, token.kind});
  }
  void PushPunctuation(Token token);
  void KeepFlat(Floor floor) {
    if (brackets.size() > floor.brackets) brackets.back().stays_flat = true;
  }
  [[nodiscard]] bool FollowsName(size_t index, Floor floor) const;
  void Close(Token token, Floor floor);
  std::optional<Token> TakeKnownList(Token open, Floor floor);
  void TakeAttributeName(Token token);
  std::optional<Token> SkipLocation(Token word, Floor floor);
  std::optional<Token> TakeResource(Token word);
  std::optional<Token> TakeDistinct(Token word);
  void NoteGloss(TextRange range, Value term);
  void NoteUnknown(Token token, Value what);

  Graph& graph_;
  const NodeTypes& types_;
  const Lexer& lexer_;
  Terms& terms_;
  std::array<Value, 128> punctuation_;
  // Lists of types that were found to be written just as their terms are.
  NodeSet known_lists_;
  std::unordered_map<std::string_view, Alias> aliases_;
  std::unordered_map<std::string_view, Value> distincts_;
  std::optional<std::map<std::string, Token>> resources_;
  std::map<std::string, Value> named_resources_;
  std::vector<Value> unknowns_;
  std::vector<Value> glosses_;
  // The end of the last `loc(...)` that was found to be an attribute.
  uint32_t kept_until_ = 0;
  std::string head_;
};

}  // namespace irlens::mlir
