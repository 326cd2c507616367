#include "tools/match/player_order.hpp"

#include <algorithm>
#include <limits>

#include "tools/match/game_record.hpp"

namespace merel::match {

void PlayerOrder::add(const Record& record) {
    constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max();
    const std::string_view round_text = record.tag("Round");
    const auto number = parse_integer(round_text.substr(0, round_text.find('.')), "", 0, never - 1);
    const std::int64_t round = number ? *number : 0;
    if (games_++ > 0 && round != last_round_) rounds_differ_ = true;
    last_round_ = round;

    for (const std::string_view side : {"White", "Black"}) {
        const std::string name{record.tag(side)};
        Debut debut{never, "", 0};
        if (record.tag(first_engine_tag) == name) {
            // Before every other runner's rounds, and in the order of the schedule.
            debut = {game_number_of(record) - never, "", games_};
        } else if (side == "White" && record.tag(first_engine_tag).empty()) {
            debut = {round, std::string{record.tag("GameStartTime")}, games_};
        }
        Debut& earliest = debuts_.try_emplace(name, debut).first->second;
        earliest = std::min(earliest, debut);
    }
}

std::vector<std::string> PlayerOrder::names() const {
    std::vector<std::pair<Debut, std::string>> sorted;
    for (const auto& [name, debut] : debuts_) {
        // A runner that numbers no rounds writes games as they end, so their places say nothing: the names decide.
        const bool place_counts = rounds_differ_ || std::get<0>(debut) < 0;
        std::get<2>(sorted.emplace_back(debut, name).first) *= place_counts ? 1 : 0;
    }
    std::sort(sorted.begin(), sorted.end());
    std::vector<std::string> names(sorted.size());
    std::transform(sorted.begin(), sorted.end(), names.begin(), [](const auto& player) { return player.second; });
    return names;
}

}  // namespace merel::match
