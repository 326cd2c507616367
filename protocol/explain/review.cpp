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
    if (!is_game) return;
    const auto has_lost = [&](Side side) {
        return result() == "*" || result() == (side == Side::white ? "0-1" : "1-0");
    };
    if (const auto turn = find_losing_turn(findings); turn && has_lost(findings[*turn].mover())) losing_turn = turn;
    if (const auto lost = find_lost_start(findings); !losing_turn && lost && has_lost(lost->loser)) lost_start = lost;
}

std::string_view Review::result() const { return passed_draw() ? "1/2-1/2" : final_result(record); }

bool Review::is_exact() const { return std::ranges::all_of(findings, &Finding::is_exact); }

}  // namespace merel
