#pragma once

#include <optional>
#include <vector>

#include "protocol/record/record.hpp"
#include "protocol/result.hpp"

// The tags that stand for a record's rules, set-up and result, in both directions.
namespace merel {

// Puts the tag where it belongs in a record that has no turns yet. Refuses a variant by its name.
[[nodiscard]] std::optional<Error> apply_tag(Record& record, const Tag& tag);

// PGN's seven standard tags, the record's others, and last the rules and the set-up.
[[nodiscard]] std::vector<Tag> all_tags(const Record& record);

// The record's result; where that is "*", what the rules say of the last position.
[[nodiscard]] std::string_view final_result(const Record& record);

}  // namespace merel
