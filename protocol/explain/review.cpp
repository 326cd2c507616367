#include "protocol/explain/review.hpp"

#include <algorithm>
#include <utility>

#include "protocol/record/tags.hpp"

namespace merel {

Review::Review(Record analysed, std::vector<Finding> found, bool of_turns, Origin from)
    : record(std::move(analysed)),
      findings(std::move(found)),
      is_game(of_turns),
      origin(std::move(from)),
      colours(colours_of(record)) {
    const std::optional<std::size_t> lost = is_game ? find_losing_turn(findings) : std::nullopt;
    if (lost && (result() == "*" || result() == (findings[*lost].mover() == Side::white ? "0-1" : "1-0"))) {
        losing_turn = lost;
    }
}

std::string_view Review::result() const { return passed_draw() ? "1/2-1/2" : final_result(record); }

bool Review::is_exact() const { return std::ranges::all_of(findings, &Finding::is_exact); }

}  // namespace merel
