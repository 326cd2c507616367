#include "protocol/session/go_command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>

#include "engine/eval/score.hpp"
#include "protocol/session/perft.hpp"

namespace merel {
namespace {

struct GoNumber {
    std::string_view word;
    std::optional<std::int64_t> GoCommand::*field;
    std::int64_t min = 0;
    std::int64_t max = std::numeric_limits<std::int64_t>::max();
};

constexpr std::int64_t any_negative_time = std::numeric_limits<std::int64_t>::min();

constexpr std::array go_numbers{
    GoNumber{"depth", &GoCommand::depth},
    GoNumber{"nodes", &GoCommand::nodes},
    GoNumber{"movetime", &GoCommand::move_time},
    GoNumber{"mate", &GoCommand::mate, 1},
    GoNumber{"movestogo", &GoCommand::moves_to_go},
    GoNumber{"perft", &GoCommand::perft, 0, max_perft_depth},
    GoNumber{"wtime", &GoCommand::white_time, any_negative_time},
    GoNumber{"btime", &GoCommand::black_time, any_negative_time},
    GoNumber{"winc", &GoCommand::white_increment},
    GoNumber{"binc", &GoCommand::black_increment},
    GoNumber{"p1time", &GoCommand::white_time, any_negative_time},
    GoNumber{"p2time", &GoCommand::black_time, any_negative_time},
    GoNumber{"p1inc", &GoCommand::white_increment},
    GoNumber{"p2inc", &GoCommand::black_increment},
};

const GoNumber* find_go_number(std::string_view word) {
    const std::string lower = to_lower(word);
    const auto* found = std::find_if(go_numbers.begin(), go_numbers.end(),
                                     [&](const GoNumber& number) { return number.word == lower; });
    return found == go_numbers.end() ? nullptr : found;
}

// Also a mistyped one, such as d9, so that it is refused and not skipped.
bool looks_like_turn(std::string_view word) {
    if (word.starts_with('x') || word.starts_with('X')) word.remove_prefix(1);
    return word.size() >= 2 && word[1] >= '0' && word[1] <= '9' && word[0] > '9' && find_go_number(word) == nullptr;
}

// A year is as good as for ever, and leaves the search room to multiply it in nanoseconds.
Milliseconds bounded_time(std::int64_t milliseconds) {
    constexpr std::int64_t year = Milliseconds{std::chrono::years{1}}.count();
    return Milliseconds{std::clamp(milliseconds, -year, year)};
}

int bounded_count(std::int64_t value, int max) { return static_cast<int>(std::clamp<std::int64_t>(value, 1, max)); }

}  // namespace

Result<GoCommand> parse_go(Words words) {
    GoCommand go;
    while (!words.empty()) {
        if (take_word(words, "ponder")) {
            go.ponder = true;
        } else if (take_word(words, "infinite")) {
            go.infinite = true;
        } else if (take_word(words, "searchmoves")) {
            go.search_moves = {words.begin(), std::find_if_not(words.begin(), words.end(), looks_like_turn)};
            if (go.search_moves.empty()) return Error{"searchmoves needs turns, as in: go searchmoves d6 f4"};
            words = words.subspan(go.search_moves.size());
        } else if (const GoNumber* number = find_go_number(words.front())) {
            if (words.size() < 2) return Error{fmt::format("{} needs a number after it", number->word)};
            const auto value = parse_integer(words[1], number->word, number->min, number->max);
            if (!value) return value.error();
            go.*number->field = *value;
            words = words.subspan(2);
        } else {
            go.skipped.push_back(words.front());
            words = words.subspan(1);
        }
    }
    return go;
}

bool sets_no_limit(const Limits& limits) {
    return !limits.depth && !limits.nodes && !limits.mate && !limits.move_time && !limits.clock && !limits.infinite;
}

Limits limits_of(const GoCommand& go, Side mover, std::optional<Milliseconds> default_time) {
    Limits limits;
    if (go.depth) limits.depth = bounded_count(*go.depth, max_depth);
    if (go.nodes) limits.nodes = *go.nodes;
    if (go.mate) limits.mate = bounded_count(*go.mate, max_depth / 2);
    limits.infinite = go.infinite;
    if (go.infinite) return limits;

    if (go.move_time) limits.move_time = bounded_time(*go.move_time);
    if (const auto time = mover == Side::white ? go.white_time : go.black_time) {
        const auto increment = mover == Side::white ? go.white_increment : go.black_increment;
        GameClock clock{bounded_time(*time), bounded_time(increment.value_or(0))};
        // Some front-ends write `movestogo 0` for sudden death.
        if (const std::int64_t moves = go.moves_to_go.value_or(0); moves > 0) {
            clock.moves_to_go = bounded_count(moves, 1000);
        }
        limits.clock = clock;
    }
    if (sets_no_limit(limits)) limits.move_time = default_time;
    return limits;
}

}  // namespace merel
