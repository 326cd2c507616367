#pragma once

#include <map>
#include <string>
#include <vector>

#include "protocol/text/result.hpp"
#include "tools/match/standings.hpp"

// cutechess-cli's own tables: the ranking with columns of the user's choice, and how the games ended.
namespace merel::match {

// From the name of a format, or from fields with commas between them.
[[nodiscard]] Result<std::vector<std::string>> read_result_format(const std::string& format);
[[nodiscard]] std::string describe_result_formats();

// `players` are in the order of their rank. `limits` fills the field TC, by name.
[[nodiscard]] std::string result_table(const std::vector<std::string>& fields, const std::vector<Standing>& players,
                                       Unit unit, const std::map<std::string, std::string>& limits);

[[nodiscard]] std::string outcome_list(const std::vector<Standing>& players);

// Without the signs that mean nothing, as in "-nan" and "-0.00".
[[nodiscard]] std::string fixed(double value, int decimals = 2);

}  // namespace merel::match
