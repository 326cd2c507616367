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
    const std::string_view victim = to_text(faulty_victim(position, rules, move));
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
        case MoveFault::barred: return ban_text(move);
        case MoveFault::no_mill: return "it closes no mill, so it takes no stone";
        case MoveFault::must_capture:
        case MoveFault::must_capture_again: {
            const bool takes_two = is_owed_two(position, move, rules);
            while (const Bitboard victims = victims_after(position, move, rules)) move = move.taking(*Points{victims});
            return fmt::format(
                "it closes {}, as in {}",
                takes_two && move.takes_two() ? "two mills and must take two stones" : "a mill and must take a stone",
                to_text(move));
        }
        case MoveFault::takes_too_many:
            if (!rules.double_mill_takes_two) return "a turn takes one stone, unless the rule DoubleMill is two";
            return is_too_few(position.total(other(position.side())) - 1) ? "the first capture ends the game"
                                                                          : "it closes one mill, so it takes one stone";
        case MoveFault::no_victim: return fmt::format("{} has no stone on {}", to_text(other(position.side())), victim);
        case MoveFault::victim_in_mill: break;
    }
    const Move before = victim == to_text(move.captured) ? move.step() : move.without_second();
    return fmt::format(
        "the stone on {} is in a mill; {}", victim,
        victims_after(position, before, rules) != 0 ? "take one that is not" : "as all are, the turn ends without it");
}

// By point: from 1 in the order of their names, and 0 for none.
constexpr auto name_ranks = [] {
    std::array<std::uint8_t, point_count + 1> ranks{};
    for (int point = 0; point < point_count; ++point) {
        for (int other = 0; other < point_count; ++other)
            ranks[point] += point_names[other] <= point_names[point] ? 1 : 0;
    }
    return ranks;
}();

// By the letter and the digit of a name.
constexpr auto named_points = [] {
    std::array<std::array<Point, 7>, 7> points{};
    for (auto& column : points) column.fill(Point::none);
    for (const Point point : Points{all_points}) {
        const std::string_view name = point_names[index_of(point)];
        points[name[0] - 'a'][name[1] - '1'] = point;
    }
    return points;
}();

bool is_capture_text(std::string_view text) { return text.starts_with('x') || text.starts_with('X'); }

}  // namespace

std::string_view to_text(Point point) { return point_names[index_of(point)]; }

std::string_view to_text(Side side) { return side == Side::white ? "White" : "Black"; }

std::string_view to_text(Ending ending) {
    constexpr std::array<std::string_view, 6> names{"two-stones", "blocked",    "repetition",
                                                    "no-mill",    "full-board", "max-plies"};
    return names[static_cast<std::size_t>(ending)];
}

std::string_view to_text(Level level) { return level_names[static_cast<std::size_t>(level)]; }

std::string_view to_text(Variant variant) { return row_of(variant).name; }

std::string_view title_of(Variant variant) { return row_of(variant).title; }

std::string_view stone_word(Variant variant) {
    return stones_of(variant) == 9 ? "nine" : stones_of(variant) == 10 ? "ten" : "twelve";
}

std::string_view to_text(Gait gait) {
    return may_place(gait) ? "placing" : gait == Gait::sliding ? "sliding" : "flying";
}

std::string to_text(Move move) {
    if (move.is_none()) return std::string{to_text(Point::none)};
    std::array<char, 12> text{};
    std::size_t size = 0;
    const auto add = [&](Point point, char next) {
        if (point == Point::none) return;
        for (const char letter : {to_text(point)[0], to_text(point)[1], next}) text[size++] = letter;
    };
    add(move.from, '-');
    for (const Point point : {move.to, move.captured, move.second_captured}) add(point, 'x');
    return {text.data(), size - 1};
}

MoveList sorted_by_text(const MoveList& moves) {
    std::array<std::uint64_t, max_moves> keys;  // NOLINT(cppcoreguidelines-pro-type-member-init): as MoveList
    const auto end = std::ranges::transform(moves, keys.begin(), [](Move move) {
                         const auto rank = [](Point point) { return std::uint64_t{name_ranks[index_of(point)]}; };
                         // The end of a text sorts before a dash, and that before an x.
                         const std::uint64_t step = move.is_placement()
                                                        ? rank(move.to) << 5 | (move.is_capture() ? 31 : 0)
                                                        : rank(move.from) << 5 | rank(move.to);
                         return (step << 10 | rank(move.captured) << 5 | rank(move.second_captured)) << 32 |
                                std::bit_cast<std::uint32_t>(move);
                     }).out;
    std::sort(keys.begin(), end);
    MoveList sorted;
    for (const std::uint64_t key : std::span{keys.begin(), end})
        sorted.push_back(std::bit_cast<Move>(static_cast<std::uint32_t>(key)));
    return sorted;
}

std::string ban_text(Move barred) {
    return fmt::format("the stone on {} has just closed a mill, and may not go straight back to {} to close another",
                       to_text(barred.from), to_text(barred.to));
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
    std::string text = fmt::format("{} {} {} {} {}", board, position.side() == Side::white ? 'w' : 'b',
                                   position.hand(Side::white), position.hand(Side::black), setup.clock);
    for (const Side side : {Side::white, Side::black}) {
        if (!position.ban(side).is_none()) text.append(" ").append(ban_mark).append(to_text(position.ban(side)));
    }
    return text;
}

std::string_view result_text(const std::optional<Outcome>& outcome) {
    if (!outcome) return "*";
    if (!outcome->winner) return "1/2-1/2";
    return *outcome->winner == Side::white ? "1-0" : "0-1";
}

std::optional<Point> parse_point(std::string_view text) {
    if (text.size() != 2) return std::nullopt;
    const auto column = static_cast<std::size_t>((text[0] | ' ') - 'a');
    const auto row = static_cast<std::size_t>(text[1] - '1');
    if (column >= named_points.size() || row >= named_points.size()) return std::nullopt;
    return named_points[column][row] != Point::none ? std::optional{named_points[column][row]} : std::nullopt;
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
    constexpr std::array<std::string_view, all_variants.size()> spellings{
        "nine 9 ninemensmorris ninemenmorris 9mensmorris standard9mm 9mm nmm standard normal morris mill mhle muehle "
        "muhle",
        "lasker laskermorris laskermill laskermhle laskermuehle tenmensmorris 10mensmorris",
        "twelve 12 twelvemensmorris twelvemenmorris 12mensmorris 12mm", "morabaraba umlabalaba"};
    for (const Variant variant : all_variants) {
        if (std::ranges::count(split_words(spellings[static_cast<std::size_t>(variant)]), squeezed_name(text)) > 0) {
            return variant;
        }
    }
    return Error{
        fmt::format("{} must be nine, lasker, twelve or morabaraba; Merel does not play {}", what, quote(text))};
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

    Move move{.to = take_point()};
    if (!rest.empty() && !is_capture_text(rest)) {
        if (rest.starts_with('-')) rest.remove_prefix(1);
        move = {move.to, take_point()};
    }
    while (readable && !move.takes_two() && is_capture_text(rest)) {
        rest.remove_prefix(1);
        move = move.taking(take_point());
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

std::string take_turn_text(Words& words) {
    std::string text;
    do {
        text += words.front();
        words = words.subspan(1);
    } while (!words.empty() && is_capture_text(words.front()) && std::ranges::count(to_lower(text), 'x') < 2);
    return text;
}

Result<Move> take_legal_move(Words& words, const Position& position, const Rules& rules) {
    const std::string text = take_turn_text(words);
    auto move = parse_move(text);
    if (!move) return move;
    if (const auto fault = check_move(position, rules, *move)) {
        return Error{fmt::format("{} is illegal: {}", quote(text), fault->message)};
    }
    return move;
}

}  // namespace merel
