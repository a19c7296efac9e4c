#include "tvm/load.h"

#include <algorithm>
#include <charconv>
#include <optional>

#include "formats/json_graph/reader.h"
#include "formats/schema_file.h"
#include "graph/error.h"
#include "graph/text.h"
#include "tvm/text/node_maker.h"
#include "tvm/text/read_script.h"

namespace irlens {
namespace {

constexpr std::string_view kWayOut = "export your build's schema and pass it with --schema";

bool IsJsonObject(std::string_view text) {
  const size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) throw Error(errc::kUnknownFormat, "the file is empty");
  return text[first] == '{';
}

// Development builds, and builds with a local label, can have any types under one version.
bool IsOfficial(std::string_view version) {
  return version.find("dev") == std::string_view::npos &&
         version.find('+') == std::string_view::npos;
}

std::string ReleaseBefore(const std::string& release) {
  const size_t minor_at = release.find('.') + 1;
  int minor = 0;
  std::from_chars(release.data() + minor_at, release.data() + release.size(), minor);
  return Concat(release.substr(0, minor_at), minor - 1);
}

Loaded Finish(const GraphReading& reading, std::vector<const Schema*> schemas) {
  if (std::ranges::none_of(reading.types_used, &Type::schema)) schemas.clear();
  return {reading.root, std::move(schemas)};
}

// A type that two schemas would read or compare differently.
const Type* Disagreement(const GraphReading& reading, const Schema& other) {
  for (const Type* type : reading.types_used) {
    const Type* namesake = type->schema != nullptr ? other.Find(type->key) : nullptr;
    if (namesake != nullptr && namesake->layout != type->layout) return type;
  }
  return nullptr;
}

class SchemaChooser {
 public:
  SchemaChooser(Graph& graph, Catalog& catalog, const PaddedText& text, const TypesByKey& own_types)
      : graph_(graph), catalog_(catalog), text_(text), own_types_(own_types) {}

  Loaded ReadAsStated(const Schema& stated) {
    const uint32_t start = graph_.size();
    const GraphReading reading =
        ReadJsonGraph(graph_, text_, stated, UnknownFields::kSkip, own_types_);
    if (!reading.has_orphans) return Finish(reading, {&stated});
    for (const Fit& fit : FitsAmong(Catalog::Releases())) {
      const Type* type = Disagreement(reading, *fit.schema);
      if (type == nullptr || fit.reading.has_orphans) continue;
      graph_.Truncate(start);
      throw Error(errc::kAmbiguousRelease,
                  Concat("it says TVM ", stated.release, ", but its references fit ",
                         fit.schema->release, ", which reads ", Quote(type->key),
                         " differently; correct \"tvm_version\", or ", kWayOut));
    }
    return Finish(reading, {&stated});
  }

  Loaded ReadByContent(const std::vector<std::string>& releases) {
    std::vector<Fit> fits = FitsAmong(releases);
    if (fits.empty()) throw BestError();
    const auto has_orphans = [](const Fit& fit) { return fit.reading.has_orphans; };
    if (!std::ranges::all_of(fits, has_orphans)) std::erase_if(fits, has_orphans);
    std::vector<const Schema*> schemas;
    for (const Fit& fit : fits) {
      if (const Type* type = Disagreement(fits[0].reading, *fit.schema)) {
        throw Error(errc::kAmbiguousRelease,
                    Concat("it does not name its exact release, and TVM ", fit.schema->release,
                           " and ", fits[0].schema->release, " would read ", Quote(type->key),
                           " differently; set \"tvm_version\" in its \"metadata\", or ", kWayOut));
      }
      schemas.push_back(fit.schema);
    }
    return Finish(ReadJsonGraph(graph_, text_, *schemas[0], UnknownFields::kRefuse, own_types_),
                  schemas);
  }

 private:
  // Its nodes are no longer in the graph.
  struct Fit {
    const Schema* schema;
    GraphReading reading;
  };

  std::vector<Fit> FitsAmong(const std::vector<std::string>& releases) {
    const uint32_t start = graph_.size();
    std::vector<Fit> fits;
    for (const std::string& release : releases) {
      const Schema* schema = catalog_.ForRelease(release);
      try {
        fits.push_back(
            {schema, ReadJsonGraph(graph_, text_, *schema, UnknownFields::kRefuse, own_types_)});
      } catch (const Error& error) {
        if (error.code == errc::kSyntax || error.code == errc::kLimit) throw;
        errors_.push_back({error, schema, KnownTypeCount(*schema)});
      }
      graph_.Truncate(start);
    }
    return fits;
  }

  // How many of the schema's type keys the text mentions, to tell which release it is nearest.
  [[nodiscard]] size_t KnownTypeCount(const Schema& schema) const {
    size_t count = 0;
    const std::string_view sample = text_.view().substr(0, size_t{1} << 20);
    for (size_t open = sample.find('"'); open != std::string_view::npos;) {
      const size_t close = sample.find('"', open + 1);
      if (close == std::string_view::npos) break;
      if (schema.Find(sample.substr(open + 1, close - open - 1)) != nullptr) ++count;
      open = close;
    }
    return count;
  }

  [[nodiscard]] Error BestError() const {
    const Failure& best = *std::ranges::max_element(errors_, {}, &Failure::known_types);
    const bool depends_on_release = std::ranges::any_of(errors_, [&](const Failure& other) {
      return std::string_view(other.error.what()) != best.error.what();
    });
    if (!depends_on_release) return best.error;
    Error error(best.error.code, Concat("it fits no known release; as TVM ", best.schema->release,
                                        ", ", best.error.what()));
    error.node_index = best.error.node_index;
    return error;
  }

  struct Failure {
    Error error;
    const Schema* schema;
    size_t known_types;
  };

  Graph& graph_;
  Catalog& catalog_;
  const PaddedText& text_;
  const TypesByKey& own_types_;
  std::vector<Failure> errors_;
};

}  // namespace

Loaded Load(Graph& graph, Catalog& catalog, const PaddedText& text, const Schema* schema) {
  if (!IsJsonObject(text.view())) {
    const Schema& script = *catalog.ForRelease(kScriptRelease);
    return {ReadScript(graph, script, text.view()), {&script}};
  }
  const GraphMetadata metadata = ReadGraphMetadata(text);
  const std::optional<std::string>& version = metadata.version;
  const TypesByKey own_types =
      metadata.own_types.empty() ? TypesByKey() : catalog.own_types().DefineAll(metadata.own_types);
  const std::string release = version ? ReleaseOf(*version) : "";
  if (schema != nullptr) {
    if (version && IsOfficial(*version) && IsOfficial(schema->version) &&
        release != schema->release) {
      throw Error(errc::kSchemaMismatch,
                  Concat("it was saved by TVM ", Printable(*version), ", but the schema is of TVM ",
                         Printable(schema->version)));
    }
    return Finish(ReadJsonGraph(graph, text, *schema, UnknownFields::kRefuse, own_types), {schema});
  }

  SchemaChooser chooser(graph, catalog, text, own_types);
  if (!version) return chooser.ReadByContent(Catalog::Releases());
  std::vector<std::string> candidates = {release};
  // A development build carries the number of the release that it leads up to.
  if (version->find("dev") != std::string::npos) candidates.push_back(ReleaseBefore(release));
  std::erase_if(candidates,
                [&](const std::string& name) { return catalog.ForRelease(name) == nullptr; });
  if (candidates.empty()) {
    throw Error(
        errc::kUnknownRelease,
        Concat("it was saved by TVM ", Quote(*version, 40), ", and irlens has schemas for ",
               Catalog::Releases().back(), " to ", Catalog::Releases().front(), "; ", kWayOut));
  }
  return IsOfficial(*version) ? chooser.ReadAsStated(*catalog.ForRelease(release))
                              : chooser.ReadByContent(candidates);
}

}  // namespace irlens
