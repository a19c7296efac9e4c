#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "family/call_rules.h"
#include "family/document.h"
#include "family/type_outline.h"
#include "family/words.h"
#include "graph/graph.h"
#include "graph/node_table.h"
#include "graph/path.h"
#include "graph/schema.h"
#include "json/padded_text.h"
#include "structural/digest.h"
#include "structural/options.h"

// To add a kind of IR, make a folder under families/ with a subclass of Family, give its types a
// Schema whose `family` is the subclass's name, and add it to the registry in api/workspace.cc.
// tests/cpp/family/toy_ssa_test.cc is a whole family in one file.

namespace irlens {

struct Loaded {
  Value root;
  // The schema that it was read with, then any others that would read it alike. Empty when it
  // holds no objects, and so belongs to every release.
  std::vector<const Schema*> schemas;
};

// One dump in a log of passes.
struct LogEntry {
  std::string pass;
  // It shows what the pass was given, and not what it made.
  bool is_before = false;
  bool has_failed = false;
  // The symbol that a partial dump covers. Empty if it is the whole module.
  std::string scope = {};
  // That of its header, from 1.
  uint32_t line = 1;
  // From the start of that line. It is a text that LoadPiece can read on its own.
  TextRange range = {};
  // Text from elsewhere in the log that is read after it, such as weights that it leaves out.
  TextRange appendix = {};
};

// A parsed file that may hold several programs. All that is read from it shares one run of nodes,
// which starts where the graph ended when it was opened.
class ProgramFile {
 public:
  struct Entry {
    std::string name;
    // With all that encloses it, joined by dots. A pick is any unique ending of this.
    std::string full_name;
    uint32_t line = 0;
    // It is a function of the program before it. It can be picked, but has no number.
    bool is_part = false;
  };

  virtual ~ProgramFile() = default;

  // In the order of the file.
  [[nodiscard]] virtual std::span<const Entry> entries() const = 0;
  virtual Loaded Read(size_t entry) = 0;
  // One value that holds them all.
  virtual Loaded ReadWhole() = 0;
};

// Among CompareOptions::ignore_attrs, it stands for the names of private symbols.
inline constexpr std::string_view kPrivateNames = "private symbol names";

// A named thing in a scope, such as a function of a module.
struct Symbol {
  std::string name;
  Value value;
  // From the scope to `value`.
  Path steps;
  // The variable by which code mentions it. None if code uses its name.
  Value global;
  // It has symbols of its own.
  bool is_scope = false;
  // The family has made its name up, so a new name is no change.
  bool is_anonymous = false;
  // It may be renamed, if kPrivateNames is among the attributes that are ignored.
  bool is_private = false;
  // It only names something that is defined elsewhere, and so duplicates nothing.
  bool is_declaration = false;
};

// Where a dump of one part of a module, as a nested pass prints it, belongs in an earlier dump.
struct PartPlaces {
  // To the part, within its own dump.
  Path in_dump;
  // To what it replaces. There are several if they fit equally well, and none if it is new.
  std::vector<Path> in_whole;
  // One past the last item of the array that a new part joins.
  Path end;
  // The fields that it takes over from what it replaces.
  std::vector<FieldIndex> inherited;
};

// What one document shows: all of `root`, or one symbol as it reads within `root`. The document's
// paths start at the symbol's value.
struct Subject {
  Value root;
  std::optional<Symbol> symbol = {};
};

struct ShowOptions {
  // Also show all else that equality sees, such as types that the usual text leaves out.
  bool is_explicit = false;
  // Without them it is quicker, and the document need only have the span of its root.
  bool with_spans = true;
  // For text: reach as far in the file as the value does, so as to show a macro that it calls.
  bool with_surroundings = true;
  // If given, it keeps the digests that stand for tensors, for the next function that shares them.
  NodeMap<Digest>* tensor_digests = nullptr;
};

struct HashOptions {
  CompareOptions compare;
  // The build whose hash is wanted, or null for the newest.
  const Schema* schema = nullptr;
  // That build used LLVM's C++ library, as on macOS.
  bool uses_libcxx = false;
};

// All that is particular to one kind of IR.
class Family {
 public:
  struct Facts {
    // As in Schema::family.
    std::string_view name;
    // For messages: "TVMScript text".
    std::string_view title = {};
    // Its nodes were read from text, and are shown as that text. They start with the ignored
    // fields `source`, `begin`, `end`, `line` and `column`.
    bool has_source = false;
    // Its values leave out some of the program, so that "equal" is not the last word.
    bool is_approximate = false;
    // The attribute in which a function repeats its own name, if any.
    std::string_view symbol_attribute = {};
    // The family of what CommonForm gives. Empty if it has no common form.
    std::string_view common_family = {};
  };

  explicit Family(Facts facts) : facts_(facts) {}
  Family(const Family&) = delete;
  Family& operator=(const Family&) = delete;
  virtual ~Family() = default;

  [[nodiscard]] const Facts& facts() const { return facts_; }

  // Reading. By default a family has no files of its own.

  // Families are asked from the last added to the first, and the first that says yes reads the
  // text.
  [[nodiscard]] virtual bool Recognizes(std::string_view /*text*/) const { return false; }
  // `schema` is the user's choice, or null. The new nodes must be the last in the graph, and point
  // only at each other.
  virtual Loaded Load(Graph& graph, const PaddedText& text, const Schema* schema) const;
  // The same for a dump that starts at `first_line` of a log. By default it counts lines from 1.
  virtual Loaded LoadPiece(Graph& graph, const PaddedText& text, const Schema* schema,
                           uint32_t /*first_line*/) const {
    return Load(graph, text, schema);
  }
  // Null if each of its files is one program.
  virtual std::unique_ptr<ProgramFile> Open(Graph& /*graph*/, const PaddedText& /*text*/,
                                            uint32_t /*first_line*/) const {
    return nullptr;
  }
  // The dumps that a log of passes holds, found without parsing them. Empty if it is no such log.
  [[nodiscard]] virtual std::vector<LogEntry> DumpsIn(std::string_view /*text*/) const {
    return {};
  }

  // Structure.

  // Asked only about the family's own types. Nothing leaves a type to Outline's inference.
  [[nodiscard]] virtual std::optional<TypeOutline> OutlineOf(const Type& /*type*/) const {
    return std::nullopt;
  }
  // By default, the scopes are the nodes whose type has a ModuleRule.
  [[nodiscard]] virtual bool IsScope(const Graph& graph, Value value) const;
  // Sorted bytewise by name. It refuses a value that is not a scope.
  [[nodiscard]] virtual std::vector<Symbol> SymbolsOf(const Graph& graph, Value scope) const;
  // Nothing if `dump` is a whole module, which replaces `whole`.
  [[nodiscard]] virtual std::optional<PartPlaces> PlacesOfPart(const Graph& /*graph*/,
                                                               Value /*whole*/,
                                                               Value /*dump*/) const {
    return std::nullopt;
  }
  // Null if its functions never mention each other.
  [[nodiscard]] virtual std::unique_ptr<CallRules> CallRulesFor(const Graph& /*graph*/) const {
    return nullptr;
  }

  // Presenting.

  [[nodiscard]] virtual Document Show(const Graph& graph, const Subject& subject,
                                      const ShowOptions& options) const = 0;
  // Never null. The graph must outlive the result.
  [[nodiscard]] virtual std::unique_ptr<Words> WordsFor(const Graph& /*graph*/) const {
    return std::make_unique<Words>();
  }

  // Comparing. CommonForm and NativeHash refuse by default.

  // The keys that its values may use for an attribute that the user calls `name`.
  [[nodiscard]] virtual std::vector<std::string> SpellingsOf(std::string_view name) const {
    return {std::string(name)};
  }

  // The value as one of facts().common_family, in which values of different schemas can be
  // compared. `other` is what it will be compared with. The new nodes are as Load leaves them.
  virtual Loaded CommonForm(Graph& graph, Value value, Value other) const;
  // A copy of `value` without what `other`, of the same family, has no way to say. Nothing if the
  // two can be compared as they are.
  virtual std::optional<Loaded> AlignedWith(Graph& /*graph*/, Value /*value*/,
                                            Value /*other*/) const {
    return std::nullopt;
  }
  // What a comparison of these two leaves out, as phrases for a list. If there is any, it is
  // approximate. Unless facts().is_approximate, every diff asks, so it must be quick.
  [[nodiscard]] virtual std::vector<std::string> NotCompared(const Graph& /*graph*/, Value /*lhs*/,
                                                             Value /*rhs*/) const {
    return {};
  }
  // The name that a function on its own would have in a module. Empty for any other value.
  [[nodiscard]] virtual std::string_view FunctionName(const Graph& /*graph*/,
                                                      Value /*value*/) const {
    return {};
  }
  // The hash that the IR's own compiler would give.
  [[nodiscard]] virtual uint64_t NativeHash(const Graph& graph, Value value,
                                            const HashOptions& options) const;

 private:
  Facts facts_;
};

// The symbol at one entry of a module's map of members, in O(1). The type must have a ModuleRule.
Symbol SymbolAt(const Graph& graph, Value module, uint32_t entry);

// The symbols at any depth of a scope that are no scopes themselves, sorted bytewise by their
// names, which are `outer::inner`. Their steps start at `scope`.
std::vector<Symbol> FunctionsOf(const Graph& graph, const Family& family, Value scope);

// Finds the family of a value. One value may mix families, as an array of TVM nodes does, or a
// node of the user's own that holds one.
class Families {
 public:
  void Add(const Family& family) { all_.push_back(&family); }

  [[nodiscard]] const std::vector<const Family*>& all() const { return all_; }
  // The first to be added. It also takes containers and scalars, so it can show any value.
  [[nodiscard]] const Family& host() const { return *all_.front(); }
  // Null stands for the types that have no schema, which belong to kOwnFamily.
  [[nodiscard]] const Family& Of(const Schema* schema) const;
  [[nodiscard]] const Family& Of(const Type& type) const { return Of(type.schema); }
  [[nodiscard]] const Family& Of(const Graph& graph, Value value) const;

  [[nodiscard]] Document Show(const Graph& graph, const Subject& subject,
                              const ShowOptions& options = {}) const {
    return Of(graph, subject.root).Show(graph, subject, options);
  }

 private:
  std::vector<const Family*> all_;
};

inline constexpr std::string_view kOwnFamily = "own";

}  // namespace irlens
