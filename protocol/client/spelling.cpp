#include "protocol/client/spelling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "protocol/notation/notation.hpp"

namespace merel::client {
namespace {

struct Counter {
    std::string_view word;
    std::int64_t SearchInfo::*field;
};

constexpr std::array counters{
    Counter{"depth", &SearchInfo::depth},        Counter{"seldepth", &SearchInfo::selective_depth},
    Counter{"nodes", &SearchInfo::nodes},        Counter{"nps", &SearchInfo::nodes_per_second},
    Counter{"hashfull", &SearchInfo::hash_full}, Counter{"tbhits", &SearchInfo::table_hits},
    Counter{"time", &SearchInfo::time_ms},
};

bool is_info_keyword(std::string_view word) {
    constexpr std::array<std::string_view, 9> others{
        "score", "multipv", "currmove", "currmovenumber", "currline", "cpuload", "refutation", "sbhits", "wdl"};
    return std::find(others.begin(), others.end(), word) != others.end() ||
           std::any_of(counters.begin(), counters.end(), [&](const Counter& counter) { return counter.word == word; });
}

template <typename Number>
std::optional<Number> number_at(Words words, std::size_t index) {
    using Range = std::numeric_limits<Number>;
    const auto number = parse_integer(index < words.size() ? words[index] : "", "", Range::min(), Range::max());
    return number ? std::optional{static_cast<Number>(*number)} : std::nullopt;
}

// `words` follow "score". Sanmill's C++ engine names no unit.
std::optional<ReportedScore> read_score(const Dialect& dialect, Words words, Side mover) {
    const bool has_unit = !number_at<int>(words, 0);
    const auto number = number_at<int>(words, has_unit ? 1 : 0);
    if (!number) return std::nullopt;
    const std::int64_t value = *number;
    const bool is_mate = words[0] == "mate" || words[0] == "win";
    const std::int64_t for_mover = mover == Side::white ? value : -value;
    if (&dialect == &ugi_dialect && is_mate) return ReportedScore{(value + (value > 0 ? 1 : 0)) / 2, true};
    if (&dialect == &gbgp_dialect) return ReportedScore{is_mate ? for_mover : for_mover * 10, is_mate};
    if (&dialect == &sanmill_dialect) {
        // 100 only says that the move was forced, and the Rust engine's mates come with either sign.
        if (is_mate || std::abs(value) == 100) return std::nullopt;
        return ReportedScore{for_mover * 20, false};
    }
    return ReportedScore{value, is_mate};
}

}  // namespace

ListedOption read_option(Words words) {
    constexpr std::array<std::string_view, 5> keys{"type", "default", "min", "max", "var"};
    // A name may hold any word but "type".
    auto end = std::ranges::find(words, keys.front());
    const Words head{words.begin(), end};
    ListedOption option{.name = to_lower(join_words(head.subspan(std::min<std::size_t>(2, head.size()))))};
    while (end != words.end()) {
        const auto key = end;
        end = std::find_first_of(key + 1, words.end(), keys.begin(), keys.end());
        const Words value{key + 1, end};
        if (*key == "type") option.type = to_lower(join_words(value));
        if (*key == "default") option.value = join_words(value);
        if (*key == "min") option.min = number_at<std::int64_t>(value, 0).value_or(option.min);
        if (*key == "max") option.max = number_at<std::int64_t>(value, 0).value_or(option.max);
        if (*key == "var") option.choices.push_back(to_lower(join_words(value)));
    }
    return option;
}

bool ListedOption::takes(std::string_view text) const {
    if (type == "spin") return static_cast<bool>(parse_integer(text, "", min, max));
    if (type == "check") return static_cast<bool>(parse_switch(text, ""));
    return choices.empty() || std::ranges::count(choices, to_lower(text)) > 0;
}

std::string position_command(const Dialect& dialect, const Game& game, Move pending) {
    std::string command =
        "position " + (game.has_usual_start() ? "startpos" : dialect.setup(game.start(), game.rules().variant));
    std::vector<Move> moves = game.moves();
    if (!pending.is_none()) moves.push_back(pending);
    if (moves.empty()) return command;
    return command + " moves " + (dialect.split_captures ? to_split_text(moves) : to_text(moves));
}

std::string go_command(const Dialect& dialect, const Allowance& allowance, Side mover) {
    std::string command = "go";
    const auto& prefix = dialect.clock_prefix;
    const auto& clocks = allowance.clocks;
    if (const auto& own = clocks[index_of(mover)]) {
        // Engines expect both clocks, so an opponent without one is shown with the mover's.
        const GameClock white = clocks[0].value_or(*own);
        const GameClock black = clocks[1].value_or(*own);
        command +=
            fmt::format(" {0}time {2} {1}time {3} {0}inc {4} {1}inc {5}", prefix[0], prefix[1], white.remaining.count(),
                        black.remaining.count(), white.increment.count(), black.increment.count());
        if (own->moves_to_go && &dialect != &ugi_dialect) command += fmt::format(" movestogo {}", *own->moves_to_go);
    }
    if (allowance.move_time) command += fmt::format(" movetime {}", allowance.move_time->count());
    if (allowance.depth) command += fmt::format(" depth {}", *allowance.depth);
    if (allowance.nodes) command += fmt::format(" nodes {}", *allowance.nodes);
    return command;
}

void read_info(const Dialect& dialect, Words words, Side mover, SearchInfo& info) {
    words = Words{words.begin(), std::find(words.begin(), words.end(), "string")};
    const std::size_t rank = std::find(words.begin(), words.end(), "multipv") - words.begin();
    if (number_at<int>(words, rank + 1).value_or(1) > 1) return;
    const bool is_exact = std::ranges::count(words, "lowerbound") + std::ranges::count(words, "upperbound") == 0;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const Words rest = words.subspan(i + 1);
        if (!is_exact && (words[i] == "score" || words[i] == "pv" || words[i].ends_with("depth"))) continue;
        if (words[i] == "score") info.score = read_score(dialect, rest, mover);
        if (words[i] == "pv") {
            std::size_t turns = 0;
            while (turns < rest.size() && parse_move(rest[turns])) ++turns;
            info.pv = join_words(rest.first(turns));
            info.after_pv = turns < rest.size() && !is_info_keyword(rest[turns]) ? rest[turns] : "";
            i += turns;
            continue;
        }
        for (const Counter& counter : counters) {
            if (words[i] == counter.word) info.*counter.field = number_at<std::int64_t>(rest, 0).value_or(0);
        }
    }
}

std::optional<Error> check_pv(const SearchInfo& info, const Game& game) {
    const std::string line = info.pv + " " + info.after_pv;
    const auto words = split_words(line);
    Position position = game.position();
    for (Words rest{words}; !rest.empty();) {
        const auto move = take_legal_move(rest, position, game.rules());
        if (!move) return move.error();
        position = after_turn(position, *move, game.rules());
    }
    return std::nullopt;
}

}  // namespace merel::client
