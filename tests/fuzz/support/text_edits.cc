#include "support/text_edits.h"

#include <algorithm>
#include <cctype>
#include <vector>

#include "graph/text.h"
#include "json/base64.h"
#include "support/expect.h"
#include "support/target.h"

namespace irlens::fuzz {
namespace {

using Pieces = std::vector<std::string_view>;

// Views into one text.
struct Parts {
  Pieces numbers;
  // Identifiers, and the contents of strings.
  Pieces names;
  // Whole strings, numbers, names, and brackets with the name before them.
  Pieces phrases;
  // What lies between a bracket or comma and the next.
  Pieces items;
  Pieces lines;
};

bool IsWordCharacter(unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '.'; }

void AddWord(std::string_view word, Parts& parts) {
  const bool is_number = !word.empty() && std::isdigit(static_cast<unsigned char>(word[0])) != 0;
  (is_number ? parts.numbers : parts.names).push_back(word);
}

Parts Split(std::string_view text) {
  struct Bracket {
    size_t phrase;
    size_t item;
  };
  Parts parts;
  std::vector<Bracket> open;
  const auto between = [&](size_t begin, size_t end) { return text.substr(begin, end - begin); };
  for (size_t at = 0, end = 0, callee = 0; at < text.size(); at = end) {
    const char c = text[at];
    end = at + 1;
    if (IsWordCharacter(c)) {
      while (end < text.size() && IsWordCharacter(text[end])) ++end;
      AddWord(between(at, end), parts);
      parts.phrases.push_back(between(at, end));
      continue;
    }
    if (const size_t close = c == '"' ? text.find('"', end) : text.npos; close != text.npos) {
      end = close + 1;
      AddWord(between(at + 1, close), parts);
      parts.phrases.push_back(between(at, end));
    } else if (c == '(' || c == '[' || c == '{') {
      open.push_back({callee, end});
    } else if (!open.empty() && (c == ',' || c == ')' || c == ']' || c == '}')) {
      parts.items.push_back(between(open.back().item, at));
      open.back().item = end;
      if (c != ',') {
        parts.phrases.push_back(between(open.back().phrase, end));
        open.pop_back();
      }
    }
    callee = end;
  }
  for (size_t at = 0; at < text.size(); at += parts.lines.back().size()) {
    parts.lines.push_back(between(at, std::min(text.find('\n', at), text.size() - 1) + 1));
  }
  return parts;
}

std::string Replace(std::string_view text, std::string_view part, std::string_view with) {
  const auto begin = static_cast<size_t>(part.data() - text.data());
  return Concat(text.substr(0, begin), with, text.substr(begin + part.size()));
}

std::string EditLine(std::string_view line, std::string_view other, Dice& dice) {
  const auto indent = [](std::string_view of) { return of.substr(0, of.find_first_not_of(' ')); };
  const std::string statement = Concat(indent(line), other.substr(indent(other).size()));
  return dice.Pick(std::array{std::string(), statement, Concat(statement, line),
                              Concat(line, other), Concat("    ", line)});
}

}  // namespace

std::string EditText(std::string_view text, Dice& dice) {
  const Parts parts = Split(text);
  const std::array kinds{&parts.numbers, &parts.names, &parts.phrases, &parts.items, &parts.lines};
  const Pieces* kind = dice.Pick(kinds);
  if (kind->size() < 2) kind = &parts.numbers;
  if (kind->empty()) return Concat(text, dice.Word());
  const std::string_view part = dice.Pick(*kind);
  const std::string_view other = dice.Pick(*kind);
  if (kind == &parts.lines) return Replace(text, part, EditLine(part, other, dice));
  if (dice.OneIn(2)) return Replace(text, part, other);
  if (kind == &parts.numbers) {
    return Replace(text, part, dice.OneIn(4) ? FormatFloat(dice.Float()) : Concat(dice.Number()));
  }
  if (kind == &parts.names) {
    // Keeps the `T.` of `T.exp`.
    return Replace(text, dice.OneIn(2) ? part : part.substr(part.rfind('.') + 1), dice.Word());
  }
  if (kind == &parts.phrases) {
    return Replace(text, part, dice.Pick(std::array{"null", "None", "true", "[]", "{}", "\"\""}));
  }
  if (dice.OneIn(2)) return Replace(text, part, Concat(other, ',', part));
  // A bracket or comma always follows an item.
  return Replace(text, {part.data(), part.size() + (*part.end() == ',' ? 1 : 0)}, "");
}

std::string MutateText(std::string_view text, Dice& dice) {
  if (!dice.OneIn(3)) return EditText(text, dice);
  Pieces encoded = Split(text).names;
  std::erase_if(encoded, [](std::string_view name) { return name.find("AAAA") == name.npos; });
  if (encoded.empty() || dice.OneIn(2)) return MutateBytes(text);
  const std::string_view base64 = dice.Pick(encoded);
  const auto mutated = UnlessRefused([&] {
    std::string bytes;
    DecodeBase64(base64, bytes);
    return EncodeBase64(MutateBytes(bytes));
  });
  return Replace(text, base64, mutated.value_or(""));
}

}  // namespace irlens::fuzz
