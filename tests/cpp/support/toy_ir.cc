#include "support/toy_ir.h"

#include <array>

#include "families/tvm/hash/hash.h"
#include "graph/describe.h"
#include "graph/dtype.h"
#include "graph/tensor.h"
#include "graph/text.h"
#include "structural/equal.h"
#include "structural/fingerprint.h"
#include "structural/reason.h"

namespace irlens {
namespace {

std::string Spell(const Graph& graph, Value root, const Path& path) {
  const std::vector<Value> values = ValuesAlong(graph, root, path);
  std::string out;
  for (size_t i = 0; i < path.size(); ++i) {
    const Step& step = path[i];
    switch (step.kind) {
      case StepKind::kAttr:
        out += Concat('.', graph.TypeOf(values[i]).fields[step.position].name);
        break;
      case StepKind::kArrayItem:
        out += Concat('[', step.position, ']');
        break;
      case StepKind::kMapItem:
        out += Concat('[', Describe(graph, graph.KeyAt(values[i], step.position)), ']');
        break;
      case StepKind::kArrayItemMissing:
        out += Concat("[no ", step.position, ']');
        break;
      case StepKind::kMapItemMissing:
        out += Concat("[no ", Describe(graph, step.missing_key), ']');
        break;
    }
  }
  return out;
}

}  // namespace

const Type& ToyIr::Define(std::string key, NodeKind kind, std::initializer_list<FieldSpec> fields,
                          const std::function<void(Type&)>& adjust) {
  Type type;
  type.key = std::move(key);
  type.kind = kind;
  for (const FieldSpec& spec : fields) {
    Field& field = type.fields.emplace_back();
    field.name = spec.name;
    field.role = spec.role;
  }
  type.children = DefaultChildren(type.fields);
  if (adjust) adjust(type);
  return types_.Add(std::move(type));
}

Value ToyIr::Dtype(std::string_view name) { return graph_.AddDataType(ParseDataType(name)); }

Value ToyIr::Tensor(std::string_view bytes) {
  const std::array shape = {static_cast<int64_t>(bytes.size())};
  return AddTensorBytes(graph_, ParseDataType("uint8"), shape, bytes, bytes.size());
}

Value ToyIr::Module(Values members) {
  std::vector<Value> functions;
  std::vector<Value> index;
  for (const Value* member = members.begin(); member != members.end(); member += 3) {
    index.insert(index.end(), member, member + 2);
    functions.insert(functions.end(), member + 1, member + 3);
  }
  return Make(module_,
              {graph_.AddContainer(Tag::kMap, functions), graph_.AddContainer(Tag::kMap, index)});
}

bool ToyIr::Equal(Value lhs, Value rhs) const {
  return StructuralEqual(graph_, lhs, rhs, options_);
}

uint64_t ToyIr::Hash(Value value) const { return StructuralHash(graph_, value, options_); }

std::string ToyIr::FingerprintOf(Value value) const {
  return Fingerprint(graph_, value, options_).Hex();
}

std::string ToyIr::Where(Value lhs, Value rhs) const {
  const auto mismatch = FirstMismatch(graph_, lhs, rhs, options_);
  if (!mismatch) return "equal";
  const std::string left = Spell(graph_, lhs, mismatch->lhs_path);
  const std::string right = Spell(graph_, rhs, mismatch->rhs_path);
  return left == right ? left : Concat(left, " | ", right);
}

std::string ToyIr::Why(Value lhs, Value rhs) const {
  const auto mismatch = FirstMismatch(graph_, lhs, rhs, options_);
  return mismatch ? ReasonFor(graph_, lhs, rhs, *mismatch) : "equal";
}

std::string RefusalOf(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return Concat(error.code, ": ", error.what());
  }
  return "no error";
}

}  // namespace irlens
