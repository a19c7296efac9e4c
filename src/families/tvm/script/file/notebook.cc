#include "families/tvm/script/file/notebook.h"

#include <algorithm>
#include <vector>

#include "families/tvm/script/file/top_level.h"
#include "json/scanner.h"

namespace irlens {
namespace {

class NotebookReader {
 public:
  explicit NotebookReader(const PaddedText& text)
      : scanner_(text), counted_to_(text.view().data()) {}

  std::string Run() && {
    ReadObject([&](std::string_view key) {
      if (key != "cells") return false;
      scanner_.Expect('[');
      for (bool more = scanner_.HasFirst(']'); more; more = scanner_.HasNext(']')) ReadCell();
      return true;
    });
    scanner_.ExpectEnd();
    return std::move(code_);
  }

 private:
  struct Piece {
    // How many lines of the notebook come before it.
    size_t line;
    std::string text;
  };

  // `read` says whether it has read the member's value.
  template <typename Read>
  void ReadObject(Read read) {
    scanner_.Expect('{');
    for (bool more = scanner_.HasFirst('}'); more; more = scanner_.HasNext('}')) {
      if (!read(scanner_.ReadKey())) scanner_.SkipValue();
    }
  }

  Piece ReadPiece() {
    scanner_.Peek();
    lines_read_ += std::count(counted_to_, scanner_.position(), '\n');
    counted_to_ = scanner_.position();
    const std::optional<std::string_view> text = scanner_.ReadString();
    if (!text) scanner_.FailExpecting("a string");
    return {lines_read_, std::string(*text)};
  }

  void ReadCell() {
    std::string type;
    std::vector<Piece> pieces;
    ReadObject([&](std::string_view key) {
      if (key == "cell_type") {
        type = ReadPiece().text;
      } else if (key != "source") {
        return false;
      } else if (!scanner_.Consume('[')) {
        pieces.push_back(ReadPiece());
      } else {
        for (bool more = scanner_.HasFirst(']'); more; more = scanner_.HasNext(']'))
          pieces.push_back(ReadPiece());
      }
      return true;
    });
    if (type != "code" || pieces.empty()) return;
    for (; lines_written_ < pieces[0].line; ++lines_written_) code_ += '\n';
    std::string cell;
    for (const Piece& piece : pieces) cell += piece.text;
    for (size_t begin = 0, end = 0; begin < cell.size(); begin = end + 1) {
      end = std::min(cell.find('\n', begin), cell.size());
      AddLine(std::string_view(cell).substr(begin, end - begin));
    }
  }

  // `%time x = f()` and `!ls` are for IPython. The statement after `%time` does run.
  void AddLine(std::string_view line) {
    const std::string_view code = WithoutIndent(line);
    const bool is_command = code.size() > 1 && (code[0] == '%' || code[0] == '!') &&
                            (IsNameCharacter(code[1]) || code[1] == '%' || code[1] == '.');
    code_ += line.substr(0, line.size() - code.size());
    if (code.starts_with("%time ")) {
      code_ += WithoutIndent(code.substr(code.find(' ')));
    } else {
      code_ += is_command ? "pass  # " : "";
      code_ += code;
    }
    code_ += '\n';
    ++lines_written_;
  }

  Scanner scanner_;
  const char* counted_to_;
  size_t lines_read_ = 0;
  size_t lines_written_ = 0;
  std::string code_;
};

}  // namespace

bool IsNotebook(std::string_view text) {
  const size_t key = text.find_first_not_of("{ \t\r\n");
  if (key == std::string_view::npos || text.substr(0, key).find('{') == std::string_view::npos)
    return false;
  const std::string_view first = text.substr(key);
  return first.starts_with("\"cells\"") || first.starts_with("\"nbformat") ||
         (first.starts_with("\"metadata\"") && text.find("\"nbformat\"") != std::string_view::npos);
}

std::string CodeOfNotebook(const PaddedText& text) { return NotebookReader(text).Run(); }

}  // namespace irlens
