#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/rules/game.hpp"
#include "protocol/dialects/dialect.hpp"

// The four dialects from the side that drives an engine.
namespace merel::client {

using Microseconds = std::chrono::microseconds;
using OptionValues = std::vector<std::pair<std::string, std::string>>;

// What an engine may spend on one turn.
struct Allowance {
    std::array<std::optional<GameClock>, 2> clocks;  // White's and Black's
    std::optional<Milliseconds> move_time;
    std::optional<int> depth;
    std::optional<std::uint64_t> nodes;
    Milliseconds margin{0};  // how far it may overstep its clock or move time
};

// For the player to move, whatever the dialect's own sign and unit.
struct ReportedScore {
    std::int64_t value = 0;  // 100 to a stone, or whole moves to the end
    bool is_mate = false;

    bool operator==(const ReportedScore&) const = default;
};

// The last that an engine said of its best line. What it did not say is zero.
struct SearchInfo {
    std::optional<ReportedScore> score;
    std::int64_t depth = 0;
    std::int64_t selective_depth = 0;
    std::int64_t nodes = 0;
    std::int64_t nodes_per_second = 0;
    std::int64_t hash_full = 0;
    std::int64_t table_hits = 0;
    std::int64_t time_ms = 0;
    std::string pv;
    std::string after_pv;  // the word that ended it, if that is neither a turn nor a keyword
};

// An option as the engine lists it. All but the value is in lower case.
struct ListedOption {
    std::string name;
    std::string type;
    std::string value;
    std::int64_t min = std::numeric_limits<std::int64_t>::min();
    std::int64_t max = std::numeric_limits<std::int64_t>::max();
    std::vector<std::string> choices;

    [[nodiscard]] bool takes(std::string_view text) const;
};

inline constexpr int sanmill_max_depth = 30;

// Takes the words of an `option` line.
[[nodiscard]] ListedOption read_option(Words words);

// `pending` has closed a mill and has yet to capture, which only Sanmill's dialect can say. Neither adds a line end.
[[nodiscard]] std::string position_command(const Dialect& dialect, const Game& game, Move pending = {});
[[nodiscard]] std::string go_command(const Dialect& dialect, const Allowance& allowance, Side mover);

// Takes what it can read from the words after "info", and skips the rest. A score that is only a bound is not taken,
// nor are its depth and line: the last exact ones stay.
void read_info(const Dialect& dialect, Words words, Side mover, SearchInfo& info);

// What is wrong with the line that an engine reported in this game; none if it can be played.
[[nodiscard]] std::optional<Error> check_pv(const SearchInfo& info, const Game& game);

}  // namespace merel::client
