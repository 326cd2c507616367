#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/record/record.hpp"
#include "protocol/text/result.hpp"

// The tags that stand for a record's rules, set-up and result, in both directions.
namespace merel {

class StatedRules;

// Puts a tag where it belongs: among the rules, or in the record's `fen`, `result` or `tags`.
void file_tag(Record& record, StatedRules& rules, const Tag& tag, std::size_t line);
// The same for a record that has no turns yet, whose game then follows the tag. Refuses a rule that Merel does not
// play.
[[nodiscard]] std::optional<Error> apply_tag(Record& record, const Tag& tag);

// PGN's seven standard tags, the record's others, and last the rules and the set-up.
[[nodiscard]] std::vector<Tag> all_tags(const Record& record);

enum class FenFormat : std::uint8_t { as_read, merel, sanmill };

// "merel" or "sanmill", in any letter case. `what` names it in the error.
Result<FenFormat> parse_fen_format(std::string_view text, std::string_view what);

// Chooses the form of the record's FEN tag. Sanmill imports only its own.
void set_fen_format(Record& record, FenFormat format);

// Whether the tag gives a set-up: FEN, or SetUp or Position with a position for a value.
[[nodiscard]] bool gives_setup(const Tag& tag);

// A set-up in any format, or "startpos", or nothing for the usual start.
Result<Setup> parse_start(std::string_view text, Variant variant);

// The record's result; where that is "*", what the rules say: a draw that the game ran past, or else its last position.
[[nodiscard]] std::string_view final_result(const Record& record);

}  // namespace merel
