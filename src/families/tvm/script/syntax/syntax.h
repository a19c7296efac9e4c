#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "families/tvm/script/syntax/paged_vector.h"
#include "graph/text_range.h"
#include "graph/value.h"

// The script graph: a Python syntax tree in flat arrays.

namespace irlens {

// `SyntaxId{}` is kNoSyntax: an optional part that is absent.
enum class SyntaxId : uint32_t {};
inline constexpr SyntaxId kNoSyntax{};

// Each comment lists the text and children of that kind; `?` may be kNoSyntax.
enum class SyntaxKind : uint8_t {
  kAbsent,
  kAlias,  // target. Stands for its child, which may come later.
  // Expressions.
  kName,       // text
  kLiteral,    // text, as spelled: a number, None, True, ...
  kString,     // text, unescaped
  kAttribute,  // text; object
  kIndex,      // object, index...
  kSlice,      // start?, stop?, step?
  kCall,       // callee, argument or keyword...
  kKeyword,    // text; value
  kOperation,  // op; one or two operands, or condition, then, else
  kTuple,      // item...
  kList,       // item...
  kDict,       // key, value, key, value...
  kLambda,     // body, parameter...
  kQuoted,     // value, written inside a string
  // Statements.
  kBlock,       // statement... Within another block, it adds no indentation.
  kAssign,      // target, value?, annotation?. Also a parameter, with its default.
  kExpression,  // value
  kFor,         // target, iterable, block
  kWhile,       // condition, block
  kWith,        // context, target?, block
  kIf,          // condition, block, else block?
  kAssert,      // condition, message?
  kReturn,      // value
  kDef,         // name, list of decorators, list of parameters, return type?, block
  kClass,       // name, list of decorators, block
  kComment,     // text. Empty text is a blank line.
};

constexpr bool IsStatement(SyntaxKind kind) { return kind >= SyntaxKind::kBlock; }

enum class Operator : uint8_t {
  kNegate,
  kInvert,
  kNot,
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kFloorDivide,
  kModulo,
  kPower,
  kShiftLeft,
  kShiftRight,
  kBitAnd,
  kBitOr,
  kBitXor,
  kLess,
  kLessEqual,
  kEqual,
  kNotEqual,
  kGreater,
  kGreaterEqual,
  kAnd,
  kOr,
  kIfElse,
  kMatrixMultiply,
};

// Bits of Syntax::flags.
namespace syntax_flag {
// It defines or uses the variable that is its origin.
inline constexpr uint8_t kDefinition = 2;
inline constexpr uint8_t kUse = 4;
// `origin` is meant, even if it is None.
inline constexpr uint8_t kHasOrigin = 16;
// A call, list, tuple or dict that takes a line an item when it is long.
inline constexpr uint8_t kBreakable = 32;
// A statement that writes out a shared value, which is a name everywhere else.
inline constexpr uint8_t kNamesShared = 64;
}  // namespace syntax_flag

struct Syntax {
  SyntaxKind kind = SyntaxKind::kAbsent;
  Operator op = Operator::kNegate;
  uint8_t flags = 0;
  Value origin;      // The IR value that it shows.
  TextRange source;  // Where it was read, if it came from text.
  // For a statement: a list whose items follow its first line as a comment.
  SyntaxId note = kNoSyntax;
  TextRange text;  // See SyntaxTree::TextOf.
  uint32_t first_link = 0;
  uint32_t last_link = 0;
};

// Nodes can be made in any order, and every child list can grow. One node may be the child of
// several, and is then laid out once for each.
class SyntaxTree {
 public:
  // A braced list or a vector of nodes, for the length of one call.
  class Items : public std::span<const SyntaxId> {
   public:
    Items() = default;
    Items(std::initializer_list<SyntaxId> items) : span(items.begin(), items.size()) {}
    Items(const std::vector<SyntaxId>& items) : span(items) {}
  };

  class ChildIterator {
   public:
    ChildIterator(const SyntaxTree& tree, uint32_t link) : tree_(&tree), link_(link) {}
    SyntaxId operator*() const { return tree_->links_[link_].child; }
    void operator++() { link_ = tree_->links_[link_].next; }
    bool operator==(const ChildIterator&) const = default;
    [[nodiscard]] ChildIterator begin() const { return *this; }
    [[nodiscard]] ChildIterator end() const { return {*tree_, 0}; }

   private:
    const SyntaxTree* tree_;
    uint32_t link_;
  };

  // References and views last until the next node is added.
  const Syntax& operator[](SyntaxId id) const { return nodes_[static_cast<uint32_t>(id)]; }
  Syntax& At(SyntaxId id) { return nodes_[static_cast<uint32_t>(id)]; }
  [[nodiscard]] std::string_view TextOf(SyntaxId id) const;
  [[nodiscard]] ChildIterator ChildrenOf(SyntaxId id) const {
    return {*this, (*this)[id].first_link};
  }
  [[nodiscard]] bool HasChildren(SyntaxId id) const { return (*this)[id].first_link != 0; }
  // kNoSyntax past the end. O(position).
  [[nodiscard]] SyntaxId Child(SyntaxId id, uint32_t position) const;
  // What `id` stands for, through any aliases.
  [[nodiscard]] SyntaxId Resolve(SyntaxId id) const {
    while ((*this)[id].kind == SyntaxKind::kAlias) id = *ChildrenOf(id);
    return id;
  }
  [[nodiscard]] uint32_t size() const { return nodes_.size(); }

  SyntaxId Add(SyntaxKind kind, Items children = {}, std::string_view text = {});
  void Append(SyntaxId parent, SyntaxId child);
  void Prepend(SyntaxId parent, SyntaxId child);
  void SetText(SyntaxId id, std::string_view text);
  // Says that `id` shows `origin`, and returns it. A node that has another origin is wrapped.
  SyntaxId From(Value origin, SyntaxId id);

  // Expressions.
  SyntaxId Name(std::string_view name) { return Add(SyntaxKind::kName, {}, name); }
  SyntaxId Literal(std::string_view spelling) { return Add(SyntaxKind::kLiteral, {}, spelling); }
  SyntaxId None() { return Literal("None"); }
  SyntaxId Bool(bool truth) { return Literal(truth ? "True" : "False"); }
  SyntaxId Int(int64_t number) { return Literal(std::to_string(number)); }
  // As TVMScript has it: 1.0, 1.0000000000000001e-05, and "inf" and "nan" as strings.
  SyntaxId Float(double number);
  SyntaxId String(std::string_view text) { return Add(SyntaxKind::kString, {}, text); }
  SyntaxId Attr(SyntaxId object, std::string_view name) {
    return Add(SyntaxKind::kAttribute, {object}, name);
  }
  SyntaxId Index(SyntaxId object, Items indices);
  SyntaxId Slice(SyntaxId start, SyntaxId stop, SyntaxId step = kNoSyntax) {
    return Add(SyntaxKind::kSlice, {start, stop, step});
  }
  // Arguments that are kNoSyntax are left out. Append adds more.
  SyntaxId Call(SyntaxId callee, Items arguments = {});
  // kNoSyntax if `value` is.
  SyntaxId Keyword(std::string_view name, SyntaxId value) {
    return value == kNoSyntax ? kNoSyntax : Add(SyntaxKind::kKeyword, {value}, name);
  }
  // The writer adds the parentheses that precedence needs.
  SyntaxId Operation(Operator op, Items operands);
  SyntaxId Tuple(Items items = {}) { return Add(SyntaxKind::kTuple, items); }
  SyntaxId List(Items items = {}) { return Add(SyntaxKind::kList, items); }
  SyntaxId Dict(Items keys_and_values = {}) { return Add(SyntaxKind::kDict, keys_and_values); }
  SyntaxId Lambda(Items parameters, SyntaxId body);
  SyntaxId Quoted(SyntaxId value) { return Add(SyntaxKind::kQuoted, {value}); }

  // Statements. An empty body is laid out as `pass`, and a tuple as a target has no parentheses.
  SyntaxId Block(Items statements = {}) { return Add(SyntaxKind::kBlock, statements); }
  SyntaxId Assign(SyntaxId target, SyntaxId value, SyntaxId annotation = kNoSyntax) {
    return Add(SyntaxKind::kAssign, {target, value, annotation});
  }
  SyntaxId Parameter(SyntaxId name, SyntaxId annotation) {
    return Assign(name, kNoSyntax, annotation);
  }
  SyntaxId ExprStmt(SyntaxId value) { return Add(SyntaxKind::kExpression, {value}); }
  SyntaxId For(SyntaxId target, SyntaxId iterable, SyntaxId body) {
    return Add(SyntaxKind::kFor, {target, iterable, body});
  }
  SyntaxId While(SyntaxId condition, SyntaxId body) {
    return Add(SyntaxKind::kWhile, {condition, body});
  }
  SyntaxId With(SyntaxId context, SyntaxId target, SyntaxId body) {
    return Add(SyntaxKind::kWith, {context, target, body});
  }
  SyntaxId If(SyntaxId condition, SyntaxId then_body, SyntaxId else_body = kNoSyntax) {
    return Add(SyntaxKind::kIf, {condition, then_body, else_body});
  }
  SyntaxId Assert(SyntaxId condition, SyntaxId message = kNoSyntax) {
    return Add(SyntaxKind::kAssert, {condition, message});
  }
  SyntaxId Return(SyntaxId value) { return Add(SyntaxKind::kReturn, {value}); }
  SyntaxId Def(SyntaxId name, Items decorators, Items parameters, SyntaxId returns, SyntaxId body) {
    return Add(SyntaxKind::kDef, {name, List(decorators), List(parameters), returns, body});
  }
  SyntaxId Class(SyntaxId name, Items decorators, SyntaxId body) {
    return Add(SyntaxKind::kClass, {name, List(decorators), body});
  }
  // Without the "# ".
  SyntaxId Comment(std::string_view text) { return Add(SyntaxKind::kComment, {}, text); }

 private:
  struct Link {
    SyntaxId child = kNoSyntax;
    uint32_t next = 0;
  };

  // The first of each stands for none.
  PagedVector<Syntax> nodes_;
  PagedVector<Link> links_;
  std::vector<char> texts_;
};

}  // namespace irlens
