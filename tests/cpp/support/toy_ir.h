#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>

#include "api/workspace.h"
#include "graph/error.h"
#include "graph/verify.h"
#include "structural/options.h"

namespace irlens {

// A fixture with a graph and a small language in it. Every builder makes a new node, so two calls
// of Var("x") give two variables.
class ToyIr : public testing::Test {
 protected:
  using Values = std::initializer_list<Value>;

  struct FieldSpec {
    const char* name;
    Role role = Role::kUse;
  };

  // `adjust` sets the rules that a type may have besides its fields.
  const Type& Define(std::string key, NodeKind kind, std::initializer_list<FieldSpec> fields,
                     const std::function<void(Type&)>& adjust = {});
  Value Make(const Type& type, Values fields) { return graph_.AddObject(type, fields); }

  Value Int(int64_t number) { return graph_.AddInt(number); }
  Value Float(double number) { return graph_.AddFloat(number); }
  Value Str(std::string_view text) { return graph_.AddString(text); }
  Value Dtype(std::string_view name);
  Value Array(Values items) { return graph_.AddContainer(Tag::kArray, items); }
  // Key, value, key, value...
  Value Map(Values entries) { return graph_.AddContainer(Tag::kMap, entries); }
  // One dimension of uint8.
  Value Tensor(std::string_view bytes);

  Value Var(std::string_view name, Value type = {}) { return Make(var_, {Str(name), type}); }
  Value Add(Value a, Value b) { return Make(add_, {a, b}); }
  Value Call(Value argument) { return Make(call_, {argument}); }
  Value Func(Values params, Value body) { return Make(func_, {Array(params), body}); }
  Value Let(Value var, Value body) { return Make(let_, {var, body}); }
  Value Const(std::string_view dtype, int64_t n) { return Make(const_, {Dtype(dtype), Int(n)}); }
  Value Attr(std::string_view key, Value body) { return Make(attr_, {Str(key), body}); }
  // Name, global variable, function, name...
  Value Module(Values members);

  // These use options_.
  bool Equal(Value lhs, Value rhs) const;
  uint64_t Hash(Value value) const;
  std::string FingerprintOf(Value value) const;
  // The path of the first mismatch, as ".body[1]", or both as "left | right" if they differ.
  std::string Where(Value lhs, Value rhs) const;
  std::string Why(Value lhs, Value rhs) const;

  // Whatever a test has built or loaded must keep the graph's invariants.
  void TearDown() override { EXPECT_EQ(FindFault(graph_), std::nullopt); }

  Workspace workspace_;
  TypeTable& types_ = workspace_.types;
  Graph& graph_ = workspace_.graph;
  CompareOptions options_;

  const Type& var_ = Define("Var", NodeKind::kVar, {{"name", Role::kIgnore}, {"type"}});
  const Type& add_ = Define("Add", NodeKind::kTree, {{"a"}, {"b"}});
  const Type& call_ = Define("Call", NodeKind::kDag, {{"argument"}});
  const Type& func_ = Define("Func", NodeKind::kTree, {{"params", Role::kDef}, {"body"}});
  const Type& let_ = Define("Let", NodeKind::kTree, {{"var", Role::kDefNonRecursive}, {"body"}});
  const Type& const_ = Define("Const", NodeKind::kTree, {{"dtype"}, {"value"}}, [](Type& type) {
    type.value_type = 0;
    type.literal = 1;
  });
  const Type& attr_ = Define("Attr", NodeKind::kTree, {{"key"}, {"body"}},
                             [](Type& type) { type.annotates = AnnotationRule{0, 1}; });
  const Type& module_ =
      Define("Module", NodeKind::kTree, {{"functions"}, {"index"}}, [](Type& type) {
        type.children.clear();
        type.module = ModuleRule{0, 1, "name"};
      });
};

// "code: message" for the Error that `action` throws, or "no error".
std::string RefusalOf(const std::function<void()>& action);

}  // namespace irlens
