#include "families/tvm/script/syntax/statement_parser.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "families/tvm/script/syntax/expression_parser.h"
#include "families/tvm/script/syntax/forms.h"
#include "graph/text.h"

namespace irlens {
namespace {

class StatementParser {
 public:
  StatementParser(const SourceText& source, uint32_t line_start, SyntaxTree& tree)
      : source_(source),
        lexer_(source, {line_start, static_cast<uint32_t>(source.view().size())}),
        tree_(tree),
        expressions_(lexer_, tree) {}

  SyntaxId Run(Extent extent) {
    const SyntaxId root = tree_.Block();
    const int base = lexer_.NextIndent();
    suites_.push_back({root, base, {}, kNoSyntax});
    for (int indent = base; indent >= 0; indent = lexer_.NextIndent()) {
      if (extent == Extent::kOneStatement && indent <= base && IsComplete() &&
          !(indent == base && ContinuesStatement(lexer_.NextWord(), suites_[0]))) {
        break;
      }
      has_begun_ = true;
      lexer_.StartLine();
      EnterSuiteAt(indent);
      ReadLine();
    }
    if (suites_.back().indent == kUnknownIndent || !decorators_.empty()) {
      source_.Fail(lexer_.previous_end(),
                   "the text ends before the statement does; it seems to be truncated");
    }
    while (suites_.size() > 1) CloseSuite(lexer_.previous_end());
    return expressions_.Placed(root, {0, lexer_.previous_end()});
  }

 private:
  static constexpr int kUnknownIndent = -2;

  struct Suite {
    SyntaxId block;
    int indent;
    // The statements that end where it does.
    std::vector<SyntaxId> owners;
    // The `if` that an `else` here would belong to, after those that it is the `elif` of.
    SyntaxId open_if;
    std::vector<SyntaxId> earlier_ifs = {};
    // Its last statement is a loop or a `try`, which further clauses may follow.
    bool takes_clause = false;
    bool holds_cases = false;
  };

  [[nodiscard]] bool IsComplete() const {
    return has_begun_ && decorators_.empty() && suites_.back().indent != kUnknownIndent;
  }

  static bool ContinuesStatement(std::string_view word, const Suite& suite) {
    if (suite.open_if != kNoSyntax) return word == "elif" || word == "else";
    return suite.takes_clause && (word == "else" || word == "except" || word == "finally");
  }

  void EnterSuiteAt(int indent) {
    if (suites_.back().indent == kUnknownIndent) {
      if (indent > suites_[suites_.size() - 2].indent) {
        suites_.back().indent = indent;
        return;
      }
      // A body of nothing but comments, as TVM prints for an empty module, is let through.
      CloseSuite(lexer_.previous_end());
    }
    while (suites_.size() > 1 && indent < suites_.back().indent) CloseSuite(lexer_.previous_end());
    if (indent != suites_.back().indent)
      source_.Fail(lexer_.current().range.begin,
                   "this line's indentation matches no block before it");
  }

  void CloseSuite(uint32_t end) {
    for (const SyntaxId owner : suites_.back().owners) tree_.At(owner).source.end = end;
    suites_.pop_back();
  }

  void ReadLine() {
    const uint32_t begin = decorators_.empty() ? lexer_.current().range.begin : decorators_begin_;
    if (lexer_.TakeIf("@")) {
      decorators_begin_ = begin;
      decorators_.push_back(expressions_.One());
      return ExpectLineEnd();
    }
    const bool is_async = lexer_.TakeIf("async");
    if (is_async && lexer_.Is("def")) decorators_.push_back(MakeForm(tree_, "async"));
    if (is_async && !lexer_.Is("def")) Add(tree_.ExprStmt(MakeForm(tree_, "async")), begin);
    if (lexer_.Is("def") || lexer_.Is("class")) return ReadDefinition(begin);
    if (!decorators_.empty()) lexer_.FailExpecting("'def' or 'class' after a decorator");
    if (suites_.back().takes_clause && ContinuesStatement(lexer_.current().text, suites_.back()))
      return ReadClause(begin);
    if (lexer_.Is("elif") || lexer_.Is("else")) return ReadElse(begin);
    suites_.back().takes_clause = lexer_.Is("for") || lexer_.Is("while") || lexer_.Is("try");
    suites_.back().open_if = kNoSyntax;
    suites_.back().earlier_ifs.clear();
    if (lexer_.TakeIf("if")) {
      const SyntaxId body = tree_.Block();
      suites_.back().open_if = tree_.If(expressions_.One(), body, tree_.Block());
      OpenSuite(body, {Add(suites_.back().open_if, begin)});
    } else if (lexer_.TakeIf("while")) {
      const SyntaxId body = tree_.Block();
      OpenSuite(body, {Add(tree_.While(expressions_.One(), body), begin)});
    } else if (lexer_.TakeIf("for")) {
      const SyntaxId target = expressions_.LoopTarget();
      lexer_.Expect("in");
      const SyntaxId body = tree_.Block();
      OpenSuite(body, {Add(tree_.For(target, expressions_.Many(), body), begin)});
    } else if (lexer_.TakeIf("with")) {
      ReadWith(begin);
    } else if (lexer_.Is("try") || (lexer_.Is("case") && suites_.back().holds_cases) ||
               (lexer_.Is("match") && LineOpensSuite())) {
      ReadClause(begin);
    } else {
      ReadSimpleStatements();
    }
  }

  SyntaxId Add(SyntaxId statement, uint32_t begin) {
    tree_.Append(suites_.back().block,
                 expressions_.Placed(statement, {begin, lexer_.previous_end()}));
    return statement;
  }

  void OpenSuite(SyntaxId block, std::vector<SyntaxId> owners) {
    lexer_.Expect(":");
    suites_.push_back({block, kUnknownIndent, std::move(owners), kNoSyntax});
    if (lexer_.AtLineEnd()) return;
    ReadSimpleStatements();
    CloseSuite(lexer_.previous_end());
  }

  void ReadElse(uint32_t begin) {
    Suite& suite = suites_.back();
    if (suite.open_if == kNoSyntax) source_.Fail(begin, "this 'else' follows no 'if'");
    SyntaxId block = tree_.Child(suite.open_if, 2);
    // Only the first and the last of a long chain need their ends kept up.
    if (suite.earlier_ifs.size() == kLongestChainTracked) suite.earlier_ifs.pop_back();
    suite.earlier_ifs.push_back(std::exchange(suite.open_if, kNoSyntax));
    std::vector<SyntaxId> owners = suite.earlier_ifs;
    if (lexer_.Take().text == "elif") {
      const SyntaxId body = tree_.Block();
      suite.open_if =
          expressions_.Placed(tree_.If(expressions_.One(), body, tree_.Block()), {begin, begin});
      tree_.Append(block, suite.open_if);
      owners.push_back(suite.open_if);
      block = body;
    }
    OpenSuite(block, std::move(owners));
  }

  [[nodiscard]] bool LineOpensSuite() const {
    Lexer ahead = lexer_;
    std::string_view last;
    while (!ahead.AtLineEnd()) last = ahead.Take().text;
    return last == ":";
  }

  // `try`, `except`, `finally`, a loop's `else`, `match` and `case` are each a `with` of a form.
  void ReadClause(uint32_t begin) {
    std::string word(lexer_.Take().text);
    if (word == "except" && lexer_.TakeIf("*")) word += '*';
    SyntaxId context = kNoSyntax;
    if (word == form::kCase) {
      std::string pattern;
      while (!lexer_.AtLineEnd() && !(lexer_.Is(":") && lexer_.bracket_depth() == 0))
        pattern += Concat(lexer_.Take().text, ' ');
      context = MakeWritten(tree_, word, pattern, WordsIn(pattern));
    } else {
      context = MakeForm(tree_, word, {lexer_.Is(":") ? kNoSyntax : expressions_.Many()});
    }
    expressions_.Placed(context, {begin, lexer_.previous_end()});
    const SyntaxId target = lexer_.TakeIf("as") ? ReadName() : kNoSyntax;
    const SyntaxId body = tree_.Block();
    const size_t depth = suites_.size();
    OpenSuite(body, {Add(tree_.With(context, target, body), begin)});
    if (suites_.size() > depth) suites_.back().holds_cases = word == "match";
  }

  // Whether brackets hold all the items of a `with`, as in `with (a as b, c):`.
  [[nodiscard]] bool ItemsAreBracketed() const {
    if (!lexer_.Is("(")) return false;
    Lexer ahead = lexer_;
    while (ahead.bracket_depth() > 0 && !ahead.AtLineEnd()) ahead.Take();
    ahead.Take();
    return ahead.Is(":");
  }

  void ReadWith(uint32_t begin) {
    const bool is_bracketed = ItemsAreBracketed() && lexer_.TakeIf("(");
    std::vector<SyntaxId> owners;
    SyntaxId outer = suites_.back().block;
    do {
      const SyntaxId context = expressions_.One();
      const SyntaxId target = lexer_.TakeIf("as") ? expressions_.One() : kNoSyntax;
      const SyntaxId body = tree_.Block();
      owners.push_back(expressions_.Placed(tree_.With(context, target, body), {begin, begin}));
      tree_.Append(std::exchange(outer, body), owners.back());
    } while (lexer_.TakeIf(",") && !lexer_.Is(")"));
    if (is_bracketed) lexer_.Expect(")");
    OpenSuite(outer, std::move(owners));
  }

  void ReadDefinition(uint32_t begin) {
    const bool is_class = lexer_.Take().text == "class";
    const SyntaxId name = ReadName();
    std::vector<SyntaxId> parameters;
    if (lexer_.TakeIf("[")) {
      // Type parameters are symbolic dimensions.
      while (!lexer_.TakeIf("]")) type_parameters_.push_back(ReadParameter("]"));
    }
    if (!is_class) {
      parameters = ReadParameters();
    } else if (lexer_.Is("(")) {
      ReadBases();
    }
    const SyntaxId returns = lexer_.TakeIf("->") ? expressions_.One() : kNoSyntax;
    const SyntaxId body = tree_.Block();
    for (const SyntaxId parameter : std::exchange(type_parameters_, {})) {
      const SyntaxId declared = tree_.Child(parameter, 0);
      const SyntaxId bound = tree_.Keyword("bound", tree_.Child(parameter, 2));
      tree_.Append(body, tree_.Assign(declared, tree_.Call(tree_.Name("TypeVar"), {bound})));
    }
    const std::vector<SyntaxId> decorators = std::exchange(decorators_, {});
    suites_.back().open_if = kNoSyntax;
    suites_.back().takes_clause = false;
    OpenSuite(body, {Add(is_class ? tree_.Class(name, decorators, body)
                                  : tree_.Def(name, decorators, parameters, returns, body),
                         begin)});
  }

  // They are kept as one more decorator.
  void ReadBases() {
    const uint32_t begin = lexer_.Take().range.begin;
    const SyntaxId bases = MakeForm(tree_, "bases");
    while (!lexer_.TakeIf(")")) {
      const SyntaxId keyword = lexer_.StartsKeyword() && !lexer_.Is("*") ? ReadName() : kNoSyntax;
      if (keyword != kNoSyntax) lexer_.Expect("=");
      const SyntaxId base = expressions_.One();
      tree_.Append(bases, keyword != kNoSyntax ? tree_.Keyword(tree_.TextOf(keyword), base) : base);
      if (!lexer_.Is(")")) lexer_.Expect(",");
    }
    if (tree_.Child(bases, 1) != kNoSyntax)
      decorators_.push_back(expressions_.Placed(bases, {begin, lexer_.previous_end()}));
  }

  // The stars of `*rest` and `**options`, and a bare `*` or `/` before a parameter, are kept as a
  // form around its default.
  std::vector<SyntaxId> ReadParameters() {
    std::vector<SyntaxId> parameters;
    lexer_.Expect("(");
    for (std::string marks; !lexer_.TakeIf(")");) {
      if (lexer_.Is("*") || lexer_.Is("**") || lexer_.Is("/") || lexer_.Is(",")) {
        marks += lexer_.Take().text;
      } else {
        parameters.push_back(ReadParameter(")", std::exchange(marks, {})));
      }
    }
    return parameters;
  }

  SyntaxId ReadName() {
    if (lexer_.current().kind != Lexeme::Kind::kName) lexer_.FailExpecting("a name");
    const Lexeme name = lexer_.Take();
    return expressions_.Placed(tree_.Name(DecodeName(name.text)), name.range);
  }

  SyntaxId ReadParameter(std::string_view closer, std::string_view marks = {}) {
    const SyntaxId name = ReadName();
    const SyntaxId annotation = lexer_.TakeIf(":") ? expressions_.One() : kNoSyntax;
    SyntaxId fallback = lexer_.TakeIf("=") ? expressions_.One() : kNoSyntax;
    if (!marks.empty()) fallback = MakeForm(tree_, marks, {fallback});
    const SyntaxId parameter = tree_.Assign(name, fallback, annotation);
    expressions_.Placed(parameter, {tree_[name].source.begin, lexer_.previous_end()});
    if (!lexer_.Is(closer) && !lexer_.TakeIf(","))
      lexer_.FailExpecting(Concat("',' or '", closer, '\''));
    return parameter;
  }

  void ReadSimpleStatements() {
    do {
      if (!lexer_.AtLineEnd()) ReadSimpleStatement();
    } while (lexer_.TakeIf(";"));
    ExpectLineEnd();
  }

  void ReadSimpleStatement() {
    const uint32_t begin = lexer_.current().range.begin;
    if (lexer_.TakeIf("pass")) return;
    if (lexer_.Is("import") || lexer_.Is("from")) {
      ReadImport(begin);
    } else if (lexer_.Is("raise") || lexer_.Is("del") || lexer_.Is("global") ||
               lexer_.Is("nonlocal")) {
      const SyntaxId statement = MakeForm(tree_, lexer_.Take().text);
      while (!lexer_.AtLineEnd() && !lexer_.Is(";")) {
        tree_.Append(statement, expressions_.One());
        if (!lexer_.TakeIf(",") && !lexer_.TakeIf("from")) break;
      }
      Add(tree_.ExprStmt(expressions_.Placed(statement, {begin, lexer_.previous_end()})), begin);
    } else if (lexer_.TakeIf("return")) {
      Add(tree_.Return(lexer_.AtLineEnd() ? tree_.None() : expressions_.Many()), begin);
    } else if (lexer_.TakeIf("assert")) {
      const SyntaxId condition = expressions_.One();
      Add(tree_.Assert(condition, lexer_.TakeIf(",") ? expressions_.One() : kNoSyntax), begin);
    } else {
      ReadAssignment(begin);
    }
  }

  std::string ReadPath() {
    std::string path;
    while (lexer_.Is(".") || lexer_.Is("...")) path += lexer_.Take().text;
    if (lexer_.Is("import")) return path;
    path += tree_.TextOf(ReadName());
    while (lexer_.TakeIf(".")) path += Concat('.', tree_.TextOf(ReadName()));
    return path;
  }

  // One assignment for each name that it binds.
  void ReadImport(uint32_t begin) {
    std::string package;
    if (lexer_.TakeIf("from")) package = ReadPath() + '.';
    lexer_.Expect("import");
    const auto import_of = [&](std::string_view path) {
      return expressions_.Placed(MakeForm(tree_, form::kImport, {tree_.String(path)}),
                                 {begin, lexer_.previous_end()});
    };
    if (lexer_.TakeIf("*")) {
      Add(tree_.ExprStmt(import_of(package)), begin);
      return;
    }
    const bool is_bracketed = lexer_.TakeIf("(");
    do {
      std::string path = ReadPath();
      const bool is_renamed = lexer_.TakeIf("as");
      // `import a.b` binds `a`.
      if (!is_renamed) path.resize(std::min(path.find('.'), path.size()));
      const SyntaxId name = is_renamed ? ReadName() : tree_.Name(path);
      Add(tree_.Assign(name, import_of(package + path)), begin);
    } while (lexer_.TakeIf(",") && !lexer_.Is(")"));
    if (is_bracketed) lexer_.Expect(")");
  }

  void ReadAssignment(uint32_t begin) {
    const SyntaxId first = expressions_.Many();
    if (ExpressionParser::IsAugmentedAssignment(lexer_.current().text)) {
      const std::string_view token = lexer_.Take().text;
      Add(tree_.Assign(first, expressions_.Augmented(token, first, expressions_.Many())), begin);
      return;
    }
    const SyntaxId annotation = lexer_.TakeIf(":") ? expressions_.One() : kNoSyntax;
    std::vector<SyntaxId> chain{first};
    while (lexer_.TakeIf("=")) chain.push_back(expressions_.Many());
    if (chain.size() == 1 && annotation != kNoSyntax) {
      Add(tree_.Assign(first, kNoSyntax, annotation), begin);
    } else if (chain.size() == 1 && tree_[first].kind != SyntaxKind::kString) {
      Add(tree_.ExprStmt(first), begin);
    }
    for (size_t i = chain.size() - 1; i-- > 0;)
      Add(tree_.Assign(chain[i], chain[i + 1], annotation), begin);
  }

  void ExpectLineEnd() {
    if (!lexer_.AtLineEnd()) lexer_.FailExpecting("the end of the statement");
  }

  static constexpr size_t kLongestChainTracked = 64;

  const SourceText& source_;
  Lexer lexer_;
  SyntaxTree& tree_;
  ExpressionParser expressions_;
  std::vector<Suite> suites_;
  std::vector<SyntaxId> decorators_;
  uint32_t decorators_begin_ = 0;
  bool has_begun_ = false;
  std::vector<SyntaxId> type_parameters_;
};

}  // namespace

SyntaxId ParseStatements(const SourceText& source, uint32_t line_start, Extent extent,
                         SyntaxTree& tree) {
  return StatementParser(source, line_start, tree).Run(extent);
}

SyntaxId TryParseExpression(const SourceText& source, TextRange range, SyntaxTree& tree) {
  try {
    Lexer lexer(source, range);
    lexer.StartLine();
    const SyntaxId expression = ExpressionParser(lexer, tree).Many();
    return lexer.current().kind == Lexeme::Kind::kEnd ? expression : kNoSyntax;
  } catch (const Error&) {
    return kNoSyntax;
  }
}

}  // namespace irlens
