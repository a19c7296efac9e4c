#pragma once

#include <cstdint>
#include <set>
#include <string_view>
#include <vector>

#include "families/tvm/script/syntax/lexer.h"
#include "families/tvm/script/syntax/syntax.h"

namespace irlens {

// Python expressions, by operator precedence with explicit stacks. What the syntax tree has no
// kind for, such as `in` or a comprehension, is a form: see forms.h.
class ExpressionParser {
 public:
  ExpressionParser(Lexer& lexer, SyntaxTree& tree) : lexer_(lexer), tree_(tree) {}

  // Stops at a comma, as a parameter or a context manager does.
  SyntaxId One() { return Parse(Frame::Kind::kOne); }
  // Several, with commas between, are a tuple.
  SyntaxId Many() { return Parse(Frame::Kind::kMany); }
  // The same, but it stops at `in`.
  SyntaxId LoopTarget() { return Parse(Frame::Kind::kLoopTarget); }

  // For `+=` and its kin: `lhs + rhs`. kNoSyntax for any other token.
  SyntaxId Augmented(std::string_view token, SyntaxId lhs, SyntaxId rhs);
  static bool IsAugmentedAssignment(std::string_view token);

  SyntaxId Placed(SyntaxId id, TextRange range) {
    tree_.At(id).source = range;
    return id;
  }

 private:
  struct Frame {
    enum class Kind : uint8_t {
      kOne,
      kMany,
      kLoopTarget,
      kLambdaHead,
      kGroup,
      kCall,
      kIndex,
      kList,
      kBraces
    };

    Kind kind;
    uint32_t begin;
    size_t first_operand;
    size_t first_pending;
    // Where the operands of the current item start; a slice or a dict entry has several.
    size_t item_start;
    bool has_comma = false;
    bool has_colon = false;
    // In a comprehension: where its clauses start among the operands, and the target being read.
    size_t first_clause = 0;
    size_t target_start = 0;
    bool has_for = false;
    bool reads_target = false;
  };

  struct Pending {
    enum class Kind : uint8_t { kPrefix, kInfix, kIf, kElse, kLambda, kStar, kKeyword, kNamed };

    Kind kind;
    int precedence;
    Operator op;
    uint32_t begin;
    std::string_view text;
    // For a lambda.
    size_t parameter_count = 0;
    // For a comparison that continues another, as in `a < b < c`: the `b`.
    SyntaxId middle = kNoSyntax;
  };

  struct Operand {
    SyntaxId id;
    // With any parentheses around it.
    TextRange range;
  };

  enum class Next : uint8_t { kOperand, kOperator, kDone };

  SyntaxId Parse(Frame::Kind kind);
  Next ReadOperand();
  Next ReadAtom();
  void ReadStrings();
  Next CloseLambdaHead();
  bool ReadClause();
  SyntaxId Comprehension(const Frame& frame, std::vector<SyntaxId> items);
  Next ReadOperator();
  bool ReadInfix();
  Next ReadSeparator();
  Next Open(Frame::Kind kind);
  Next Close();
  void EndItem();
  void ReduceDownTo(int precedence);
  void Reduce(const Pending& pending);
  SyntaxId Chain(const Pending& pending, SyntaxId before, SyntaxId last);
  void Push(SyntaxId id, TextRange range) { operands_.push_back({Placed(id, range), range}); }
  std::vector<SyntaxId> PopFrom(size_t first);

  Lexer& lexer_;
  SyntaxTree& tree_;
  std::vector<Frame> frames_;
  std::vector<Pending> pending_;
  std::vector<Operand> operands_;
  // Where each chain of comparisons starts.
  std::set<uint32_t> chain_begins_;
};

}  // namespace irlens
