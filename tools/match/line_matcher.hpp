#pragma once

#include <functional>
#include <string>
#include <vector>

namespace merel::match {

// Gives, for each pattern, the last of the lines that it is found in, if any.
using LineMatcher = std::function<std::vector<std::string>(const std::vector<std::string>& lines)>;

// Only so much of a line is looked at, since std::regex needs stack for every character.
inline constexpr std::size_t max_matched_bytes = 1000;

// Empty for no patterns. Throws UsageError for one that is no regular expression.
[[nodiscard]] LineMatcher make_line_matcher(const std::vector<std::string>& patterns);

}  // namespace merel::match
