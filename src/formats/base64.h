#pragma once

#include <string>
#include <string_view>

namespace irlens {

std::string EncodeBase64(std::string_view bytes);

// Replaces the contents of `bytes`, whose capacity is reused.
void DecodeBase64(std::string_view text, std::string& bytes);

}  // namespace irlens
