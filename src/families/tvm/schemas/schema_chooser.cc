#include "families/tvm/schemas/schema_chooser.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "families/tvm/json/misfit.h"
#include "families/tvm/schemas/schema_file.h"
#include "families/tvm/schemas/storage.h"
#include "families/tvm/script/read/node_maker.h"
#include "graph/error.h"
#include "graph/text.h"

namespace irlens {
namespace {

// Development builds, and builds with a local label, can have any types under one version.
bool IsOfficial(std::string_view version) {
  return version.find("dev") == std::string_view::npos &&
         version.find('+') == std::string_view::npos;
}

Loaded Finish(const GraphReading& reading, std::vector<const Schema*> schemas) {
  if (std::ranges::none_of(reading.types_used, &Type::schema)) schemas.clear();
  return {reading.root, std::move(schemas)};
}

// Where two schemas part ways on a file.
struct Disagreement {
  const Type* type;
  // Null when they store the type alike, and only compare it differently.
  const Field* field;

  [[nodiscard]] std::string Describe() const {
    return field != nullptr ? Concat("field ", Quote(field->name), " of ", Quote(type->key))
                            : Quote(type->key);
  }
};

// A field that one takes for a number and the other for an index comes before anything else.
std::optional<Disagreement> FindDisagreement(const GraphReading& reading, const Schema& other) {
  std::optional<Disagreement> found;
  for (const Type* type : reading.types_used) {
    const Type* namesake = type->schema != nullptr ? other.Find(type->key) : nullptr;
    if (namesake == nullptr || namesake->layout == type->layout) continue;
    for (const Field& field : type->fields) {
      const std::optional<FieldIndex> index = namesake->FindField(field.name);
      if (index && StorageOf(namesake->fields[*index]).is_inline != StorageOf(field).is_inline)
        return {{type, &field}};
    }
    if (!found) found = {type, nullptr};
  }
  return found;
}

// The built-in schemas for the dump's format, newest first.
std::vector<std::string> ReleasesWithFormatOf(const Dump& dump) {
  std::vector<std::string> releases = Catalog::Releases();
  std::erase_if(releases, [&](const std::string& release) {
    return Catalog::HasLegacyFormat(release) != dump.is_legacy;
  });
  return releases;
}

class SchemaChooser {
 public:
  SchemaChooser(Graph& graph, Catalog& catalog, const Dump& dump)
      : graph_(graph), catalog_(catalog), dump_(dump), start_(graph.size()) {}

  Loaded ReadAsStated(const Schema& stated) {
    const GraphReading reading = dump_.read(stated, UnknownFields::kSkip);
    if (!reading.has_orphans) return Finish(reading, {&stated});
    const uint32_t end = graph_.size();
    for (const std::string& release : ReleasesWithFormatOf(dump_)) {
      const Schema& other = *catalog_.ForRelease(release);
      const std::optional<Disagreement> at = FindDisagreement(reading, other);
      const std::optional<Fit> fit = at ? Try(other) : std::nullopt;
      graph_.Truncate(end);
      if (!fit || fit->reading.has_orphans) continue;
      RefuseAmbiguity(Concat("it says TVM ", stated.release, ", but its references fit ",
                             other.release, ", which reads ", at->Describe(), " differently"));
    }
    return Finish(reading, {&stated});
  }

  Loaded ReadByContent(const std::vector<std::string>& releases) {
    std::vector<Fit> fits;
    uint32_t end = start_;
    for (const std::string& release : releases) {
      std::optional<Fit> fit = Try(*catalog_.ForRelease(release));
      if (!fit) continue;
      // The first schema that fits is usually the answer, so the nodes that it read are kept.
      if (fits.empty()) end = graph_.size();
      graph_.Truncate(end);
      fits.push_back(*std::move(fit));
    }
    if (fits.empty()) throw BestError();
    const Schema* const first = fits[0].schema;
    const auto has_orphans = [](const Fit& fit) { return fit.reading.has_orphans; };
    if (!std::ranges::all_of(fits, has_orphans)) std::erase_if(fits, has_orphans);
    const std::vector<const Schema*> schemas = SchemasThatAgree(fits);
    if (schemas[0] == first) return Finish(fits[0].reading, schemas);
    graph_.Truncate(start_);
    return Finish(dump_.read(*schemas[0], UnknownFields::kRefuse), schemas);
  }

 private:
  struct Fit {
    const Schema* schema;
    GraphReading reading;
  };

  struct Failure {
    Error error;
    const Schema* schema;
  };

  std::optional<Fit> Try(const Schema& schema) {
    try {
      return Fit{&schema, dump_.read(schema, UnknownFields::kRefuse)};
    } catch (const Error& error) {
      if (error.code == errc::kSyntax || error.code == errc::kLimit) throw;
      failures_.push_back({error, &schema});
      return std::nullopt;
    }
  }

  std::vector<const Schema*> SchemasThatAgree(const std::vector<Fit>& fits) {
    // Legacy and labelled schemas were made for development builds, so the first that fits gives
    // the rules. The others matter only where they store a field another way.
    const auto is_labelled = [](const Fit& fit) {
      return fit.schema->release != ReleaseOf(fit.schema->release);
    };
    const bool rules_are_settled =
        dump_.version && (dump_.is_legacy || std::ranges::any_of(fits, is_labelled));
    std::vector<const Schema*> schemas;
    for (const Fit& fit : fits) {
      const std::optional<Disagreement> at = FindDisagreement(fits[0].reading, *fit.schema);
      if (!at) {
        schemas.push_back(fit.schema);
      } else if (at->field != nullptr || !rules_are_settled) {
        RefuseAmbiguity(Concat("it does not name its exact release, and TVM ", fit.schema->release,
                               " and ", fits[0].schema->release, " would read ", at->Describe(),
                               " differently"));
      }
    }
    return schemas;
  }

  [[noreturn]] void RefuseAmbiguity(const std::string& why) {
    graph_.Truncate(start_);
    throw Error(errc::kAmbiguousRelease, Concat(why, "; name the release with --release, or ",
                                                WayToASchema(dump_.is_legacy)));
  }

  // How many of the schema's type keys the text mentions, to tell which release it is nearest.
  [[nodiscard]] size_t KnownTypeCount(const Schema& schema) const {
    size_t count = 0;
    const std::string_view sample = dump_.text.substr(0, size_t{1} << 20);
    for (size_t open = sample.find('"'); open != std::string_view::npos;) {
      const size_t close = sample.find('"', open + 1);
      if (close == std::string_view::npos) break;
      if (schema.Find(sample.substr(open + 1, close - open - 1)) != nullptr) ++count;
      open = close;
    }
    return count;
  }

  [[nodiscard]] Error BestError() const {
    std::vector<size_t> counts;
    counts.reserve(failures_.size());
    for (const Failure& failure : failures_) counts.push_back(KnownTypeCount(*failure.schema));
    const Failure& best =
        failures_[static_cast<size_t>(std::ranges::max_element(counts) - counts.begin())];
    const bool depends_on_release = std::ranges::any_of(failures_, [&](const Failure& other) {
      return std::string_view(other.error.what()) != best.error.what();
    });
    if (!depends_on_release) return best.error;
    Error error(best.error.code, Concat("it fits no known release; as TVM ", best.schema->release,
                                        ", ", best.error.what()));
    error.node_index = best.error.node_index;
    return error;
  }

  Graph& graph_;
  Catalog& catalog_;
  const Dump& dump_;
  uint32_t start_;
  std::vector<Failure> failures_;
};

// A development build carries the number of the release that it leads up to.
bool MayHaveWritten(const std::string& name, const std::string& version) {
  const std::string release = ReleaseOf(version);
  if (name == release) return true;
  if (IsOfficial(version)) return false;
  if (ReleaseOf(name) == release) return true;
  return version.find("dev") != std::string::npos &&
         name == Concat(release.substr(0, release.find('.') + 1), MinorOf(release) - 1);
}

bool IsBuiltIn(const std::string& version) {
  return std::ranges::count(Catalog::Releases(), ReleaseOf(version)) > 0;
}

}  // namespace

Loaded ReadWithBuiltInSchema(Graph& graph, Catalog& catalog, const Dump& dump) {
  SchemaChooser chooser(graph, catalog, dump);
  // TVMScript that irlens read and then saved.
  if (dump.version == kScriptRelease)
    return ReadWithSchema(dump, *catalog.ForRelease(kScriptRelease));
  const std::vector<std::string> releases = ReleasesWithFormatOf(dump);
  if (!dump.version) return chooser.ReadByContent(releases);
  std::vector<std::string> candidates = releases;
  std::erase_if(candidates,
                [&](const std::string& name) { return !MayHaveWritten(name, *dump.version); });
  if (candidates.empty()) {
    throw Error(errc::kUnknownRelease,
                Concat("it was saved by TVM ", Quote(*dump.version, 40),
                       ", and for its layout irlens has schemas of ", ReleaseOf(releases.back()),
                       " to ", releases.front(), "; name the nearest with --release, or ",
                       WayToASchema(dump.is_legacy)));
  }
  // This build stores nodes as its release does and only compares them differently, so nothing but
  // the version tells the two apart.
  std::ranges::stable_partition(candidates, [&](const std::string& name) {
    return !dump.is_legacy && name.ends_with("-dev");
  });
  return IsOfficial(*dump.version) ? chooser.ReadAsStated(*catalog.ForRelease(candidates[0]))
                                   : chooser.ReadByContent(candidates);
}

Loaded ReadWithSchema(const Dump& dump, const Schema& schema) {
  const bool both_official =
      dump.version && IsOfficial(*dump.version) && IsOfficial(schema.version);
  // The nearest built-in schema may stand in for a release that has none.
  if (both_official && ReleaseOf(*dump.version) != ReleaseOf(schema.version) &&
      (IsBuiltIn(*dump.version) || !IsBuiltIn(schema.version))) {
    throw Error(errc::kSchemaMismatch,
                Concat("it was saved by TVM ", Printable(*dump.version),
                       ", but the schema is of TVM ", Printable(schema.version)));
  }
  // A schema's defaults are graphs in the current layout, with no version.
  if (dump.is_legacy != (BuildOf(schema).format != GraphFormat::kCurrent) &&
      (dump.is_legacy || dump.version)) {
    throw Error(errc::kSchemaMismatch,
                Concat("it is in the JSON layout of TVM ",
                       dump.is_legacy ? "0.21 and earlier" : "0.22 and later",
                       ", but the schema is of TVM ", Printable(schema.release)));
  }
  return Finish(dump.read(schema, UnknownFields::kRefuse), {&schema});
}

}  // namespace irlens
