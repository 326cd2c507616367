#include "protocol/notation/notation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "engine/rules/legality.hpp"
#include "protocol/notation/position_fields.hpp"

namespace merel {
namespace {

constexpr std::array<std::string_view, point_count + 1> point_names{
    "a7", "d7", "g7", "g4", "g1", "d1", "a1", "a4", "b6", "d6", "f6", "f4",  "f2",
    "d2", "b2", "b4", "c5", "d5", "e5", "e4", "e3", "d3", "c3", "c4", "none"};

std::string explain(MoveFault fault, const Position& position, const Rules& rules, Move move) {
    const std::string_view mover = to_text(position.side());
    switch (fault) {
        case MoveFault::game_over:
            if (rules.is_drawn_full(position)) return "the game is over: the board is full";
            return fmt::format("the game is over: {} has lost", mover);
        case MoveFault::must_place: return fmt::format("{} still has stones in hand and must place one", mover);
        case MoveFault::must_move:
            return fmt::format("{} has no stone in hand and must move one, written like d6-d5", mover);
        case MoveFault::not_own_stone: return fmt::format("{} has no stone on {}", mover, to_text(move.from));
        case MoveFault::occupied: return fmt::format("{} is occupied", to_text(move.to));
        case MoveFault::not_adjacent: return fmt::format("{} is not next to {}", to_text(move.to), to_text(move.from));
        case MoveFault::no_mill: return "it closes no mill, so it takes no stone";
        case MoveFault::must_capture:
            move.captured = *Points{capturable(position.theirs(), rules.variant)};
            return fmt::format("it closes a mill and must take a stone, as in {}", to_text(move));
        case MoveFault::no_victim:
            return fmt::format("{} has no stone on {}", to_text(other(position.side())), to_text(move.captured));
        case MoveFault::victim_in_mill: break;
    }
    return fmt::format("the stone on {} is in a mill; take one that is not", to_text(move.captured));
}

}  // namespace

std::string_view to_text(Point point) { return point_names[index_of(point)]; }

std::string_view to_text(Side side) { return side == Side::white ? "White" : "Black"; }

std::string_view to_text(Ending ending) {
    constexpr std::array<std::string_view, 5> names{"two-stones", "blocked", "repetition", "no-mill", "full-board"};
    return names[static_cast<std::size_t>(ending)];
}

std::string_view to_text(Level level) { return level_names[static_cast<std::size_t>(level)]; }

std::string_view to_text(Variant variant) { return row_of(variant).name; }

std::string_view title_of(Variant variant) { return row_of(variant).title; }

std::string_view stone_word(Variant variant) { return variant == Variant::lasker ? "ten" : to_text(variant); }

std::string_view to_text(Gait gait) {
    return may_place(gait) ? "placing" : gait == Gait::sliding ? "sliding" : "flying";
}

std::string to_text(Move move) {
    std::string text;
    if (!move.is_placement()) text.append(to_text(move.from)).push_back('-');
    text.append(to_text(move.to));
    if (move.is_capture()) text.append("x").append(to_text(move.captured));
    return text;
}

std::string to_text(std::span<const Move> moves) {
    std::string text;
    for (const Move move : moves) text.append(text.empty() ? "" : " ").append(to_text(move));
    return text;
}

std::string to_text(const Setup& setup) {
    const Position& position = setup.position;
    std::string board = "......../......../........";
    for (const Side side : {Side::white, Side::black}) {
        for (const Point point : Points{position.stones(side)}) {
            board[PositionFields::own_column(point)] = to_text(side).front();
        }
    }
    return fmt::format("{} {} {} {} {}", board, position.side() == Side::white ? 'w' : 'b', position.hand(Side::white),
                       position.hand(Side::black), setup.clock);
}

std::string_view result_text(const std::optional<Outcome>& outcome) {
    if (!outcome) return "*";
    if (!outcome->winner) return "1/2-1/2";
    return *outcome->winner == Side::white ? "1-0" : "0-1";
}

std::optional<Point> parse_point(std::string_view text) {
    if (text.size() != 2) return std::nullopt;
    const auto* const found = std::find(point_names.begin(), point_names.end(), to_lower(text));
    if (found == point_names.end()) return std::nullopt;
    return point_at(static_cast<int>(found - point_names.begin()));
}

Result<Level> parse_level(std::string_view text, std::string_view what) {
    const auto* const found = std::find(level_names.begin(), level_names.end(), to_lower(text));
    if (found != level_names.end()) return static_cast<Level>(found - level_names.begin());
    return Error{fmt::format("{} must be easy, medium, hard or max, not {}", what, quote(text))};
}

std::string squeezed_name(std::string_view name) {
    std::string squeezed = to_lower(name);
    std::erase_if(squeezed, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); });
    return squeezed;
}

Result<Variant> parse_variant(std::string_view text, std::string_view what) {
    constexpr std::array<std::string_view, 3> spellings{
        "nine 9 ninemensmorris ninemenmorris 9mensmorris standard9mm 9mm nmm standard normal morris mill mhle muehle "
        "muhle",
        "lasker laskermorris laskermill laskermhle laskermuehle tenmensmorris 10mensmorris",
        "twelve 12 twelvemensmorris twelvemenmorris 12mensmorris 12mm"};
    for (const Variant variant : all_variants) {
        if (std::ranges::count(split_words(spellings[static_cast<std::size_t>(variant)]), squeezed_name(text)) > 0) {
            return variant;
        }
    }
    return Error{fmt::format("{} must be nine, lasker or twelve; Merel does not play {}", what, quote(text))};
}

Result<Move> parse_move(std::string_view text) {
    std::string_view rest = text;
    bool readable = true;
    const auto take_point = [&] {
        const auto point = parse_point(rest.substr(0, 2));
        readable = readable && point.has_value();
        rest.remove_prefix(std::min<std::size_t>(2, rest.size()));
        return point.value_or(Point::none);
    };
    const auto at_capture = [&] { return rest.starts_with('x') || rest.starts_with('X'); };

    Move move{.to = take_point()};
    if (!rest.empty() && !at_capture()) {
        if (rest.starts_with('-')) rest.remove_prefix(1);
        move = {move.to, take_point()};
    }
    if (at_capture()) {
        rest.remove_prefix(1);
        move.captured = take_point();
    }
    if (!readable || !rest.empty()) {
        return Error{
            fmt::format("{} is not a turn; write points of the board as in d6, d6xb4, d6-d5 or d6-d5xb4", quote(text))};
    }
    return move;
}

std::optional<Error> check_move(const Position& position, const Rules& rules, Move move) {
    const std::optional<MoveFault> fault = find_fault(position, rules, move);
    return fault ? std::optional{Error{explain(*fault, position, rules, move)}} : std::nullopt;
}

Result<Move> take_legal_move(Words& words, const Position& position, const Rules& rules) {
    std::string text{words.front()};
    words = words.subspan(1);
    if (!words.empty() && (words.front().starts_with('x') || words.front().starts_with('X'))) {
        text += words.front();
        words = words.subspan(1);
    }
    auto move = parse_move(text);
    if (!move) return move;
    if (const auto fault = check_move(position, rules, *move)) {
        return Error{fmt::format("{} is illegal: {}", quote(text), fault->message)};
    }
    return move;
}

}  // namespace merel
