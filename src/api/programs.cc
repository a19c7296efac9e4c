#include "api/programs.h"

#include <algorithm>
#include <optional>

#include "api/load.h"
#include "graph/error.h"
#include "graph/text.h"
#include "graph/whole_number.h"

namespace irlens {
namespace {

using Entry = ProgramFile::Entry;

constexpr size_t kMostListed = 40;

Loaded LoadDump(Workspace& workspace, std::string_view log, const LogEntry& dump,
                const Schema* schema) {
  const auto slice = [&](TextRange range) {
    return log.substr(range.begin, range.end - range.begin);
  };
  const PaddedText piece(Concat(slice(dump.range), slice(dump.appendix)));
  return ReaderOf(workspace, piece.view()).LoadPiece(workspace.graph, piece, schema, dump.line);
}

[[noreturn]] void Refuse(std::string why, std::span<const Entry> entries,
                         const std::vector<size_t>& listed) {
  std::vector<size_t> numbers;
  size_t number = 0;
  for (const Entry& entry : entries) numbers.push_back(entry.is_part ? 0 : ++number);
  for (const size_t index : std::span(listed).first(std::min(listed.size(), kMostListed))) {
    const Entry& entry = entries[index];
    why += Concat(index == listed[0] ? " " : ", ",
                  entry.is_part ? "" : Concat('#', numbers[index], ' '), Printable(entry.name));
    if (entry.line > 0) why += Concat(" (line ", entry.line, ')');
  }
  if (listed.size() > kMostListed) why += Concat(" and ", listed.size() - kMostListed, " more");
  throw Error(errc::kBadArgument, why);
}

size_t Choose(std::span<const Entry> entries, std::string_view pick) {
  const auto where = [&](auto test) {
    std::vector<size_t> found;
    for (size_t i = 0; i < entries.size(); ++i) {
      if (test(entries[i])) found.push_back(i);
    }
    return found;
  };
  const std::vector<size_t> programs = where([](const Entry& entry) { return !entry.is_part; });
  const size_t number = WholeNumber<size_t>(pick).value_or(0);
  if (number >= 1 && number <= programs.size()) return programs[number - 1];

  const std::string ending = Concat('.', pick);
  std::vector<size_t> found = where([&](const Entry& entry) { return entry.full_name == pick; });
  if (found.empty())
    found = where([&](const Entry& entry) { return entry.full_name.ends_with(ending); });
  if (found.size() == 1) return found[0];
  if (!found.empty())
    Refuse(Concat(Quote(pick), " is ambiguous; give the number or more of the name of one of"),
           entries, found);
  const std::string nothing = Concat("it holds no ", Quote(pick));
  if (entries.empty()) Refuse(Concat(nothing, ", nor anything else to pick"), entries, {});
  Refuse(Concat(nothing, "; it holds"), entries,
         programs.size() > 1 ? programs : where([](const Entry&) { return true; }));
}

}  // namespace

std::vector<LogEntry> SplitLog(const Workspace& workspace, std::string_view text) {
  return ReaderOf(workspace, text).DumpsIn(text);
}

std::vector<LoadedProgram> LoadAll(Workspace& workspace, const PaddedText& text,
                                   const Schema* schema) {
  Graph& graph = workspace.graph;
  std::vector<LoadedProgram> programs;
  for (const LogEntry& dump : SplitLog(workspace, text.view())) {
    const uint32_t begin = graph.size();
    programs.push_back({dump.pass, dump.line, LoadDump(workspace, text.view(), dump, schema), begin,
                        graph.size()});
  }
  if (!programs.empty()) return programs;
  const uint32_t begin = graph.size();
  const std::unique_ptr<ProgramFile> file = ReaderOf(workspace, text.view()).Open(graph, text, 1);
  for (size_t i = 0; file && i < file->entries().size(); ++i) {
    const Entry& entry = file->entries()[i];
    if (!entry.is_part) programs.push_back({entry.name, entry.line, file->Read(i), begin, 0});
  }
  if (programs.empty())
    programs.push_back({"", 1, file ? file->ReadWhole() : Load(workspace, text, schema), begin, 0});
  for (LoadedProgram& program : programs) program.end = graph.size();
  return programs;
}

Loaded LoadPick(Workspace& workspace, const PaddedText& text, const Schema* schema,
                std::string_view pick) {
  std::vector<Entry> entries;
  if (const std::vector<LogEntry> dumps = SplitLog(workspace, text.view()); !dumps.empty()) {
    entries.reserve(dumps.size());
    for (const LogEntry& dump : dumps) entries.push_back({dump.pass, dump.pass, dump.line});
    return LoadDump(workspace, text.view(), dumps[Choose(entries, pick)], schema);
  }
  if (const auto file = ReaderOf(workspace, text.view()).Open(workspace.graph, text, 1);
      file && !file->entries().empty())
    return file->Read(Choose(file->entries(), pick));
  Loaded whole = Load(workspace, text, schema);
  if (pick == "1") return whole;
  const Family& family = workspace.FamilyOf(whole.root);
  const std::vector<Symbol> symbols = family.IsScope(workspace.graph, whole.root)
                                          ? FunctionsOf(workspace.graph, family, whole.root)
                                          : std::vector<Symbol>();
  entries.reserve(symbols.size());
  for (const Symbol& symbol : symbols) entries.push_back({symbol.name, symbol.name, 0, true});
  whole.root = symbols[Choose(entries, pick)].value;
  return whole;
}

}  // namespace irlens
