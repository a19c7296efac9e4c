// Virtual devices and device meshes: what a module lists once and its types refer to by label.

#include <unordered_map>

#include "families/tvm/script/print/module.h"
#include "families/tvm/script/print/relax.h"
#include "families/tvm/script/print/tir_types.h"
#include "graph/describe.h"
#include "graph/tensor.h"

namespace irlens {
namespace {

struct Labels {
  std::unordered_map<uint32_t, std::string> by_value;
};

std::string KindOf(Translator& t, Value device) {
  return std::string(NameOf(t.graph(), t.Get(t.Get(device, "target"), "kind")).value_or(""));
}

SyntaxId VDevice(Translator& t, Value device) {
  t.SetDialect(Dialect::kAny);
  return t.Call(t.I("vdevice"),
                {tir::TargetConfig(t, t.Get(device, "target")), t.Expr(t.Get(device, "vdevice_id")),
                 t.Expr(t.Get(device, "memory_scope"))});
}

SyntaxId DeviceRange(Translator& t, Value range) {
  const Value min = t.Get(range, "min");
  const Value extent = t.Get(range, "extent");
  const std::optional<int64_t> first = t.IntOf(t.Get(min, Part::kValue));
  const std::optional<int64_t> count = t.IntOf(t.Get(extent, Part::kValue));
  int64_t end = 0;
  if (!first || !count || __builtin_add_overflow(*first, *count, &end)) return t.Expr(range);
  const SyntaxId callee = t.dialect() == Dialect::kRelax ? t.R("Range") : t.I("Range");
  return t.From(range, t.Call(callee, {t.Expr(min), t.From(extent, t.Int(end))}));
}

SyntaxId DeviceMesh(Translator& t, Value mesh) {
  if (t.dialect() == Dialect::kRelax) {
    if (const auto label = GlobalInfoLabel(t, mesh)) return t.String(*label);
  }
  const Value shape = t.Get(mesh, "shape");
  if (t.graph().TagOf(shape) != Tag::kShape) return kNoSyntax;
  const SyntaxId sizes = t.Tuple();
  for (const int64_t size : ShapeOf(t.graph(), shape)) t.Append(sizes, t.Int(size));
  const Value range = t.Get(mesh, "device_range");
  return t.Call(t.R("device_mesh"),
                {t.From(shape, sizes),
                 range.is_none() ? t.Expr(t.Get(mesh, "device_ids")) : DeviceRange(t, range)});
}

SyntaxId DummyGlobalInfo(Translator& t, Value /*info*/) { return t.Call(t.I("dummy_global_info")); }

}  // namespace

void LabelGlobalInfos(Translator& t, Value infos) {
  auto& labels = t.State<Labels>().by_value;
  std::map<std::string, size_t> devices_of_kind;
  for (const auto& [key, list] : t.SortedEntries(infos)) {
    size_t position = 0;
    for (const Value info : t.ItemsOf(list)) {
      const std::string kind = KindOf(t, info);
      labels.emplace(info.bits(),
                     kind.empty()
                         ? std::string(t.StringOf(key)) + "[" + std::to_string(position) + "]"
                         : kind + ":" + std::to_string(devices_of_kind[kind]++));
      ++position;
    }
  }
}

std::optional<std::string> GlobalInfoLabel(Translator& t, Value info) {
  const auto& labels = t.State<Labels>().by_value;
  const auto found = labels.find(info.bits());
  return found == labels.end() ? std::nullopt : std::optional(found->second);
}

SyntaxId VDeviceString(Translator& t, Value device) {
  const std::string kind = KindOf(t, device);
  if (kind.empty()) return kNoSyntax;
  std::string text = GlobalInfoLabel(t, device).value_or(kind + ":-1");
  text.append(":").append(t.StringOf(t.Get(device, "memory_scope")));
  return t.From(device, t.String(text));
}

void AddGlobalInfoRules(Rules& rules) {
  rules.Expr({"relax.VDevice", "ir.VDevice"}, VDevice);
  rules.Expr({"relax.distributed.DeviceMesh"}, DeviceMesh);
  rules.Expr({"relax.DummyGlobalInfo", "ir.DummyGlobalInfo"}, DummyGlobalInfo);
}

}  // namespace irlens
