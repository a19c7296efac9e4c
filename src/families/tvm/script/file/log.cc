#include "families/tvm/script/file/log.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>

namespace irlens {
namespace {

constexpr size_t kNowhere = std::string_view::npos;
constexpr std::string_view kModule = "ir_module";

// "Running Pass:" is followed by a PassInfo, which each release prints in its own way.
std::string PassName(std::string_view rest) {
  constexpr auto kMarks = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"name=\"", "\""}, {"name='", "'"}, {"pass name: ", ","}});
  for (const auto& [open, close] : kMarks) {
    if (const size_t at = rest.find(open); at != kNowhere) {
      rest.remove_prefix(at + open.size());
      return std::string(rest.substr(0, rest.find(close)));
    }
  }
  rest = rest.substr(0, rest.find('\x1b'));
  return std::string(rest.substr(0, rest.find_last_not_of(" \t\r") + 1));
}

std::optional<LogEntry> ReadHeader(std::string_view line) {
  constexpr auto kHeaders = std::to_array<std::pair<std::string_view, bool>>({
      {"After Running Pass: ", false},
      {"Before Running Pass: ", true},
      {"Print IR after: ", false},
      {"Print IR before: ", true},
  });
  for (const auto& [words, is_before] : kHeaders) {
    const size_t at = line.find(words);
    // In a string or a comment, it is Python that speaks of a log.
    if (at == kNowhere || (at > 0 && (line[at - 1] == '"' || line[at - 1] == '\'')) ||
        (at > 1 && line[at - 2] == '#')) {
      continue;
    }
    return LogEntry{.pass = PassName(line.substr(at + words.size())), .is_before = is_before};
  }
  return std::nullopt;
}

}  // namespace

std::vector<LogEntry> DumpsInTvmLog(std::string_view text) {
  std::vector<LogEntry> dumps;
  if (text.find(" Running Pass: ") == kNowhere && text.find("Print IR ") == kNowhere) return dumps;
  bool has_module = false;
  int modules_in_dump = 0;
  uint32_t number = 1;
  for (size_t begin = 0, end = 0; begin < text.size(); begin = end, ++number) {
    end = std::min(text.find('\n', begin), text.size() - 1) + 1;
    const std::string_view line = text.substr(begin, end - begin - (text[end - 1] == '\n' ? 1 : 0));
    // Lines of code are indented, and are nearly all of a log.
    const bool is_code = line.starts_with("        ");
    if (std::optional<LogEntry> header = is_code ? std::nullopt : ReadHeader(line)) {
      header->line = number;
      header->range.begin = static_cast<uint32_t>(begin);
      dumps.push_back(*std::move(header));
      modules_in_dump = 0;
    } else if (!is_code && !dumps.empty() && line.find(kModule) != kNowhere &&
               line.find('@') != kNowhere) {
      has_module = true;
      ++modules_in_dump;
    }
    // A second module is one that the program printed by itself, between two passes.
    if (!dumps.empty() && modules_in_dump < 2) dumps.back().range.end = static_cast<uint32_t>(end);
  }
  if (!has_module) dumps.clear();
  return dumps;
}

}  // namespace irlens
