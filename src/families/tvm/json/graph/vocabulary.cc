#include "families/tvm/json/graph/vocabulary.h"

#include <algorithm>

#include "families/tvm/json/graph/builtin_types.h"
#include "graph/text.h"
#include "json/emitter.h"

namespace irlens {

const NodeForm* Vocabulary::FindUncached(std::string_view key) {
  if (const auto known = forms_.find(key); known != forms_.end()) return &known->second;
  NodeForm form{std::string(key), Tag::kObject, nullptr, {}};
  const auto builtin =
      static_cast<size_t>(std::find(kBuiltinTypeKeys.begin() + 1, kBuiltinTypeKeys.end(), key) -
                          kBuiltinTypeKeys.begin());
  if (builtin < kBuiltinTypeKeys.size()) {
    form.tag = static_cast<Tag>(builtin);
  } else if (key == "ffi.NDArray") {  // Its name for the first month of this layout.
    form.tag = Tag::kTensor;
  } else {
    const auto own = own_types_.find(key);
    form.type = own != own_types_.end() ? own->second : schema_.Find(key);
    if (form.type == nullptr) return nullptr;
    for (const Field& field : form.type->fields) {
      form.lead_ins.push_back(
          Concat(form.lead_ins.empty() ? '{' : ',', Emitter().Key(field.name).Take()));
    }
  }
  return &forms_.emplace(key, std::move(form)).first->second;
}

std::vector<const Type*> Vocabulary::TypesMet() const {
  std::vector<const Type*> types;
  for (const auto& [key, form] : forms_) {
    if (form.type != nullptr) types.push_back(form.type);
  }
  return types;
}

}  // namespace irlens
