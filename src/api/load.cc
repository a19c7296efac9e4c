#include "api/load.h"

#include <ranges>

#include "families/tvm/database/workload_file.h"
#include "families/tvm/json/graph/writer.h"
#include "families/tvm/schemas/storage.h"
#include "graph/error.h"
#include "graph/text.h"

namespace irlens {

const Family& ReaderOf(const Workspace& workspace, std::string_view text) {
  if (text.find_first_not_of(" \t\r\n") == std::string_view::npos) {
    throw Error(errc::kUnknownFormat, "the file is empty");
  }
  for (const Family* family : workspace.families.all() | std::views::reverse) {
    if (family->Recognizes(text)) return *family;
  }
  throw Error(errc::kUnknownFormat, "it is in no format that irlens reads");
}

Loaded Load(Workspace& workspace, const PaddedText& text, const Schema* schema) {
  return ReaderOf(workspace, text.view()).Load(workspace.graph, text, schema);
}

std::variant<Loaded, std::vector<Workload>> LoadFile(Workspace& workspace, const PaddedText& text,
                                                     const Schema* schema) {
  if (!IsDatabaseFile(text.view())) return Load(workspace, text, schema);
  return LoadWorkloads(workspace.graph, workspace.catalog, text, schema);
}

std::string Save(Workspace& workspace, Value value, const Schema* schema) {
  if (schema == nullptr) schema = &workspace.catalog.Newest();
  if (!IsTvmSchema(schema)) {
    throw Error(errc::kBadArgument, Concat(workspace.families.Of(schema).facts().title,
                                           " cannot be saved as a JSON graph"));
  }
  return WriteJsonGraph(workspace.graph, value, *schema, workspace.own_types);
}

std::string FrameWorkload(uint64_t hash, std::string_view saved) {
  return WriteWorkloadLine(hash, saved);
}

FormChoice ChooseCommonForm(const Workspace& workspace, std::array<const Schema*, 2> schemas,
                            bool share_a_release) {
  const Family::Facts& lhs = workspace.families.Of(schemas[0]).facts();
  const Family::Facts& rhs = workspace.families.Of(schemas[1]).facts();
  if (share_a_release) return {{false, false}, lhs.is_approximate || rhs.is_approximate};
  if (lhs.common_family.empty() || lhs.common_family != rhs.common_family) {
    throw Error(errc::kSchemaMismatch, Concat(lhs.title, " cannot be compared with ", rhs.title));
  }
  return {{lhs.name != lhs.common_family, rhs.name != rhs.common_family}, true};
}

}  // namespace irlens
