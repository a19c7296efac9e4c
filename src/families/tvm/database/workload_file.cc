#include "families/tvm/database/workload_file.h"

#include <algorithm>

#include "graph/error.h"
#include "graph/text.h"
#include "graph/text_predicates.h"
#include "graph/whole_number.h"
#include "json/base64.h"

namespace irlens {
namespace {

constexpr std::string_view kSpace = " \t\r\n";

constexpr size_t kLengthBytes = sizeof(uint64_t);
// More than one, so that a database whose first line is damaged is still reported as a database.
constexpr int kLinesToRecognise = 3;

enum class Row : uint8_t { kOther, kWorkload, kTuningRecord };

void SkipAny(std::string_view& text, std::string_view characters) {
  text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
}

bool Take(std::string_view& text, char expected) {
  SkipAny(text, kSpace);
  if (!text.starts_with(expected)) return false;
  text.remove_prefix(1);
  return true;
}

Row RowAtStartOf(std::string_view text) {
  if (!Take(text, '[')) return Row::kOther;
  const bool is_quoted = Take(text, '"');
  Take(text, '-');
  if (text.empty() || !IsDigit(text[0])) return Row::kOther;
  if (is_quoted) return Row::kWorkload;
  SkipAny(text, "0123456789");
  if (!Take(text, ',')) return Row::kOther;
  if (Take(text, '"')) return Row::kWorkload;
  if (!Take(text, '[')) return Row::kOther;
  return Take(text, '[') ? Row::kTuningRecord : Row::kOther;
}

}  // namespace

bool IsDatabaseFile(std::string_view text) {
  if (Take(text, '{')) return false;
  if (RowAtStartOf(text) != Row::kOther) return true;
  // A script can have a list at the start of a line, so look for the high zeros of the length too.
  for (int i = 1; i < kLinesToRecognise; ++i) {
    text.remove_prefix(std::min(text.find('\n'), text.size()));
    SkipAny(text, "\r\n");
    if (text.starts_with("[\"") && RowAtStartOf(text) == Row::kWorkload &&
        text.substr(0, 64).find("AAAA") != std::string_view::npos) {
      return true;
    }
  }
  return false;
}

std::optional<WorkloadLine> WorkloadFileReader::Next() {
  if (!SkipToNextRow()) return std::nullopt;
  try {
    if (RowAtStartOf({scanner_.position(), end_}) == Row::kTuningRecord) {
      throw Error(errc::kUnknownFormat,
                  "this is a MetaSchedule tuning record, which holds a schedule and no IR; open "
                  "the database's workload file, usually database_workload.json beside it");
    }
    if (!scanner_.Consume('[')) scanner_.FailExpecting(R"(a workload, as ["hash","base64"])");
    const uint64_t hash = ReadHash();
    Expect(',');
    PaddedText graph = ReadGraph();
    Expect(']');
    return WorkloadLine{line_, hash, std::move(graph)};
  } catch (const Error& error) {
    if (error.position) throw;
    throw OnLine(line_, error);
  }
}

bool WorkloadFileReader::SkipToNextRow() {
  scanner_.Peek();
  line_ += static_cast<uint32_t>(std::count(counted_to_, scanner_.position(), '\n'));
  counted_to_ = scanner_.position();
  return counted_to_ != end_;
}

// A line that stops short is at fault, not the one after it.
void WorkloadFileReader::Expect(char expected) {
  const char* const before = scanner_.position();
  if (scanner_.Consume(expected)) return;
  scanner_.Seek(before);
  scanner_.FailExpecting(std::string{'\'', expected, '\''});
}

uint64_t WorkloadFileReader::ReadHash() {
  const char* const before = scanner_.position();
  std::optional<std::string_view> text = scanner_.ReadString();
  if (!text && (IsDigit(scanner_.Peek()) || scanner_.Peek() == '-')) text = scanner_.SkipValue();
  if (!text) {
    scanner_.Seek(before);
    scanner_.FailExpecting("a hash in double quotes");
  }
  const auto hash = text->starts_with('-') ? std::optional<uint64_t>(WholeNumber<int64_t>(*text))
                                           : WholeNumber<uint64_t>(*text);
  if (hash) return *hash;
  throw Error(errc::kBadValue, Concat("the hash ", Quote(*text, 40), " is not a 64-bit number"));
}

PaddedText WorkloadFileReader::ReadGraph() {
  const char* const before = scanner_.position();
  const std::optional<std::string_view> base64 = scanner_.ReadString();
  if (!base64) {
    scanner_.Seek(before);
    scanner_.FailExpecting("base64 data in double quotes");
  }
  DecodeBase64(*base64, decoded_);
  if (decoded_.size() < kLengthBytes) {
    throw Error(errc::kBadValue, "the base64 data is too short to hold a module");
  }
  const auto length = LoadUnaligned<uint64_t>(decoded_.data());
  const std::string_view graph = std::string_view(decoded_).substr(kLengthBytes);
  if (length != graph.size()) {
    throw Error(errc::kBadValue, Concat("the base64 data gives its length as ", length,
                                        " bytes, but holds ", graph.size()));
  }
  if (std::string_view rest = graph; !Take(rest, '{')) {
    throw Error(errc::kUnknownFormat, "the base64 data does not hold a JSON graph");
  }
  return PaddedText(graph);
}

Error OnLine(uint32_t line, const Error& cause) {
  Error error(cause.code,
              Concat("line ", line, cause.position ? ": in its graph, " : ": ", cause.what()));
  error.position = TextPosition{line, 1};
  error.node_index = cause.node_index;
  return error;
}

std::string WriteWorkloadLine(uint64_t hash, std::string_view graph) {
  std::string framed;
  for (size_t i = 0; i < kLengthBytes; ++i) {
    framed += static_cast<char>(uint64_t{graph.size()} >> (8 * i));
  }
  framed += graph;
  return Concat("[\"", hash, "\",\"", EncodeBase64(framed), "\"]\n");
}

}  // namespace irlens
