// The rules of Resolver for whole files and classes.

#include <algorithm>
#include <array>
#include <memory>

#include "families/tvm/script/read/resolver.h"

namespace irlens {

Value Resolver::ReadFile() {
  const std::vector<Program>& programs = file_.programs();
  if (programs.size() == 1) return ReadProgram(programs[0]);
  if (programs.empty()) {
    Fragment();
  } else {
    Module(programs, !HaveBareNames(around_, programs));
  }
  return Run();
}

Value Resolver::ReadProgram(const Program& program) {
  globals_.clear();
  if (program.is_class) {
    Module({&program, 1}, false);
    return Run();
  }
  // A function that is picked out of a class still calls the others through it.
  const OuterIndex host = around_.scope(around_[program.site.statement].scope).statement;
  const auto owner = std::ranges::find(file_.programs(), host,
                                       [](const Program& each) { return each.site.statement; });
  const bool is_member = owner != file_.programs().end();
  EnterModule(is_member ? owner->members : std::span<const Program>(),
              is_member ? &*owner : nullptr, "");
  BeginFunction(program.site);
  Function(around_[program.site.statement].syntax, Nesting::kAlone);
  return Run();
}

void Resolver::EnterModule(std::span<const Program> programs, const Program* owner,
                           std::string prefix) {
  module_ = {std::string(owner != nullptr ? OwnName(around_, *owner) : ""), std::move(prefix), {}};
  for (const Program& program : programs)
    module_.members.emplace(OwnName(around_, program), program.site.statement);
}

void Resolver::Module(std::span<const Program> programs, bool is_qualified) {
  struct Parts {
    std::vector<Value> attributes;
    std::vector<Value> by_global;
    std::vector<Value> by_name;
  };
  const auto parts = std::make_shared<Parts>();
  std::vector<Step> steps;
  const auto add_function = [&](const Program& program, const std::string& name) {
    steps.emplace_back([this, &program] {
      const SyntaxId syntax = around_[program.site.statement].syntax;
      BeginFunction(program.site);
      if (tree_[syntax].kind == SyntaxKind::kDef) return Function(syntax, Nesting::kMember);
      // An external function has no body to put a slice in, so it comes along in a form.
      Then({Later(tree_.Child(syntax, 1)), Collected({}),
            [this, syntax] { AddSlice(RangeOf(syntax)); },
            [this, syntax] {
              if (maker_.graph().ItemsOf(values_.back()).empty()) return values_.pop_back();
              values_.push_back(Form("extern", RangeOf(syntax), PopMany(2)));
            }});
    });
    steps.emplace_back([this, parts, name] {
      parts->by_global.insert(parts->by_global.end(), {GlobalNamed(name), Pop()});
      parts->by_name.insert(parts->by_name.end(), {maker_.String(name), GlobalNamed(name)});
    });
  };
  if (!is_qualified) EnterModule(programs, nullptr, "");
  for (const Program& program : programs) {
    const std::string prefix = is_qualified ? program.name + '.' : "";
    if (program.is_class || is_qualified) {
      steps.emplace_back([this, &program, prefix] {
        EnterModule(program.members, program.is_class ? &program : nullptr,
                    program.is_class ? prefix : "");
      });
    }
    if (!program.is_class) {
      add_function(program, is_qualified ? program.name : std::string(OwnName(around_, program)));
      continue;
    }
    steps.push_back(ClassStatements(program, is_qualified));
    steps.emplace_back([this, parts] {
      for (const Value statement : maker_.graph().ItemsOf(Pop()))
        parts->attributes.push_back(statement);
    });
    for (const Program& member : program.members) add_function(member, prefix + member.name);
  }
  const TextRange range{RangeOf(around_[programs.front().site.statement].syntax).begin,
                        RangeOf(around_[programs.back().site.statement].syntax).end};
  steps.emplace_back([this, parts, range] {
    values_.push_back(maker_.Make("Module", range,
                                  {maker_.Map(parts->by_global), maker_.Map(parts->by_name),
                                   maker_.Array(parts->attributes)}));
  });
  Then(std::move(steps));
}

// All of a class but its functions, such as `I.module_attrs(...)`. Leaves one array.
Resolver::Step Resolver::ClassStatements(const Program& program, bool is_qualified) {
  return [this, &program, is_qualified] {
    const OuterIndex index = program.site.statement;
    const SyntaxId syntax = around_[index].syntax;
    std::vector<SyntaxId> statements;
    for (const SyntaxId decorator : ChildList(tree_, tree_.Child(syntax, 1))) {
      if (spelling_.IsPlainModuleDecorator(decorator)) continue;
      statements.push_back(tree_.ExprStmt(decorator));
      tree_.At(statements.back()).source = RangeOf(decorator);
    }
    auto member = program.members.begin();
    for (OuterIndex inner = index + 1; inner < around_[index].end; inner = around_[inner].end) {
      if (member != program.members.end() && member->site.statement == inner) {
        ++member;
      } else {
        statements.push_back(around_[inner].syntax);
      }
    }
    const TextRange name = RangeOf(tree_.Child(syntax, 0));
    BeginFunction(program.site);
    Then({BlockOf(std::move(statements)), [this, name] { AddSlice(name); },
          [this, &program, name, is_qualified] {
            const bool is_empty = maker_.graph().ItemsOf(values_.back()).empty();
            if (!is_qualified || (is_empty && !program.members.empty())) return;
            const Value context = Form("class", name, std::array{maker_.String(program.name)});
            const Value with = maker_.Make("With", {}, {{}, context, {}, Pop(), maker_.Array({})});
            values_.push_back(maker_.Array(std::array{with}));
          }});
  };
}

void Resolver::Fragment() {
  module_ = {};
  BeginFunction({});
  const std::string_view text = file_.source().view();
  function_.is_kernel = sugar_.BeginFunction(file_.fragment(), false);
  Then({BlockOf(sugar_.StatementsOf(file_.fragment())), [this] { AddSlice({}); },
        [this, size = static_cast<uint32_t>(text.size())] {
          values_.push_back(maker_.Make("With", {0, size}, {{}, {}, {}, Pop(), maker_.Array({})}));
        }});
}

}  // namespace irlens
