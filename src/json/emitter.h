#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace irlens {

// Writes compact JSON and puts in the commas.
class Emitter {
 public:
  Emitter& Open(char bracket) {
    Raw({&bracket, 1});
    needs_comma_ = false;
    return *this;
  }
  Emitter& Close(char bracket) {
    out_ += bracket;
    needs_comma_ = true;
    return *this;
  }
  Emitter& Key(std::string_view name) {
    String(name);
    out_ += ':';
    needs_comma_ = false;
    return *this;
  }
  // Text that is already a JSON value.
  Emitter& Raw(std::string_view json) {
    if (std::exchange(needs_comma_, true)) out_ += ',';
    out_ += json;
    return *this;
  }
  Emitter& String(std::string_view text);
  Emitter& Int(int64_t number);
  Emitter& Bool(bool truth) { return Raw(truth ? "true" : "false"); }
  Emitter& Null() { return Raw("null"); }

  std::string Take() { return std::move(out_); }

 private:
  std::string out_;
  bool needs_comma_ = false;
};

}  // namespace irlens
