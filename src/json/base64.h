#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace irlens {

class Scanner;

std::string EncodeBase64(std::string_view bytes);

// Replaces the contents of `bytes`, whose capacity is reused.
void DecodeBase64(std::string_view text, std::string& bytes);

// Decodes the JSON string that comes next, if one does, straight from the text. The result lies in
// `buffer`, which only grows.
std::optional<std::string_view> ReadBase64String(Scanner& in, std::string& buffer);

}  // namespace irlens
