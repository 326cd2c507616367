#include "protocol/notation/foreign_position.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "engine/rules/legality.hpp"

namespace merel {
namespace {

constexpr std::size_t sanmill_fields = 17;
constexpr std::size_t mfen_fields = 11;
constexpr std::size_t ring_board_length = 26;
constexpr std::string_view half_turn_fault =
    "this is half a turn: a capture is still to be made; give the position before or after the whole turn";

std::vector<std::string_view> split_at(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (auto end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.push_back(text);
    return parts;
}

std::string without_blanks(std::string_view text) { return fmt::format("{}", fmt::join(split_words(text), "")); }

Error variant_fault(std::string_view what) {
    return {fmt::format("the position belongs to a variant with {}, which Merel does not play", what)};
}

Result<Side> parse_mover(std::string_view word) {
    const std::string letter = to_lower(word);
    if (letter != "w" && letter != "b") return Error{"the player to move must be w or b, not " + quote(word)};
    return letter == "w" ? Side::white : Side::black;
}

// Sanmill lists the inner ring first, and each ring from its top middle.
std::size_t sanmill_column(Point point) { return (2 - index_of(point) / 8) * 9 + (index_of(point) + 7) % 8; }

// What a Sanmill FEN says, before the rules' arithmetic is applied.
struct SanmillState {
    std::array<Bitboard, 2> stones{};
    std::array<int, 2> hands{};
    Side side = Side::white;
    int clock = 0;
    bool placing = false;
    bool over = false;
    bool capture_owed = false;
    Variant variant = Variant::nine;
};

std::optional<Error> read_sanmill_board(std::string_view board, SanmillState& state) {
    if (board.size() != ring_board_length || board[8] != '/' || board[17] != '/') {
        return Error{fmt::format("the board {} must be three rings of eight points with / between", quote(board))};
    }
    for (const Point point : Points{all_points}) {
        const std::string_view letter = board.substr(sanmill_column(point), 1);
        if (letter == "X" || letter == "x") return variant_fault("marked points (X)");
        if (letter == "O" || letter == "o") {
            state.stones[0] |= bit(point);
        } else if (letter == "@") {
            state.stones[1] |= bit(point);
        } else if (letter != "*") {
            return Error{fmt::format("the board has {} on {}; a point is O, @ or *", quote(letter), to_text(point))};
        }
    }
    return std::nullopt;
}

std::optional<Error> read_sanmill_counts(Words fields, SanmillState& state) {
    for (const Side side : {Side::white, Side::black}) {
        const int index = index_of(side);
        const std::string name{to_text(side)};
        const auto on_board = parse_integer(fields[4 + 2 * index], name + "'s count on the board", 0, point_count);
        if (!on_board) return on_board.error();
        const auto in_hand = parse_integer(fields[5 + 2 * index], name + "'s hand", 0, point_count);
        if (!in_hand) return in_hand.error();
        const auto owed = parse_integer(fields[8 + index], name + "'s count of captures", -point_count, point_count);
        if (!owed) return owed.error();
        if (*on_board != count(state.stones[index])) {
            return Error{fmt::format("the board shows {} stones of {}'s, but the count after it says {}",
                                     count(state.stones[index]), name, *on_board)};
        }
        if (*owed < 0) return variant_fault("removal of one's own stones");
        if (*owed > 1) return variant_fault("several captures in one turn");
        if (*owed == 1 && side != state.side) return variant_fault("captures by the player who is not to move");
        state.hands[index] = static_cast<int>(*in_hand);
        state.capture_owed = state.capture_owed || *owed == 1;
    }
    return std::nullopt;
}

std::optional<Error> check_sanmill_marker(std::string_view word) {
    const std::string marker = to_lower(word);
    if (marker.starts_with("ids:") || marker.starts_with("p:")) return std::nullopt;
    constexpr std::array<std::array<std::string_view, 2>, 4> variants{{{"c:", "custodian captures"},
                                                                       {"i:", "intervention captures"},
                                                                       {"l:", "leap captures"},
                                                                       {"s:", "removal on a block"}}};
    for (const auto& [prefix, name] : variants) {
        if (!marker.starts_with(prefix)) continue;
        // An idle marker, as c:w-0-|b-0-, says nothing.
        if (marker.find_first_of("123456789") == std::string::npos) return std::nullopt;
        return variant_fault(name);
    }
    return Error{fmt::format("{} follows the 17 fields of a Sanmill FEN, and is not one of its markers", quote(word))};
}

// Up to its version 4.7 Sanmill wrote no fields for mills, and at first one count of captures, for the mover.
void widen_old_sanmill_fen(std::vector<std::string_view>& fields) {
    if (fields.size() == 11) fields.insert(fields.begin() + (to_lower(fields[1]) == "w" ? 9 : 8), "0");
    if (fields.size() == 12) fields.insert(fields.begin() + 10, 5, "0");
}

Result<SanmillState> read_sanmill_state(std::string_view text, Variant variant) {
    auto fields = split_words(text);
    widen_old_sanmill_fen(fields);
    if (fields.size() < sanmill_fields) {
        return Error{fmt::format("a Sanmill FEN has 17 fields (an older one 11 or 12), not {}, as in {}", fields.size(),
                                 to_sanmill_fen({start_of(variant)}, {}, variant))};
    }
    SanmillState state{.variant = variant};
    if (auto fault = read_sanmill_board(fields[0], state)) return *fault;
    const auto side = parse_mover(fields[1]);
    if (!side) return side.error();
    state.side = *side;
    const std::string phase = to_lower(fields[2]);
    if (phase.size() != 1 || phase.find_first_of("pmorn") != 0) {
        return Error{"the phase must be p, m, o, r or n, not " + quote(fields[2])};
    }
    const std::string action = to_lower(fields[3]);
    if (action.size() != 1 || action.find_first_of("psr?") != 0) {
        return Error{"the action must be p, s, r or ?, not " + quote(fields[3])};
    }
    state.placing = phase != "m" && phase != "o";
    state.over = phase == "o";
    state.capture_owed = action == "r" && !state.over;
    for (const std::string_view marker : Words{fields}.subspan(sanmill_fields)) {
        if (auto fault = check_sanmill_marker(marker)) return *fault;
    }
    if (auto fault = read_sanmill_counts(fields, state)) return *fault;
    const auto clock = parse_integer(fields[15], "the count of slides since a capture", 0, max_clock);
    if (!clock) return clock.error();
    state.clock = static_cast<int>(*clock);
    return state;
}

// Other programs leave the winner to move in a finished game, or nobody. Our rules find a loss only for the mover.
Setup with_loser_to_move(const Setup& setup, Variant variant) {
    const Position& now = setup.position;
    const Rules rules{.variant = variant};
    // On a full board it is White who is blocked.
    if (legal_moves(now, rules).empty() && (now.empty() != 0 || now.side() == Side::white)) return setup;
    const auto turned = make_setup(now.stones(Side::white), now.stones(Side::black), now.hand(Side::white),
                                   now.hand(Side::black), other(now.side()), setup.clock, variant);
    return turned && legal_moves(turned->position, rules).empty() ? *turned : setup;
}

Result<Setup> whole_setup(const SanmillState& state) {
    const auto with_mover = [&](Side side) {
        return make_setup(state.stones[0], state.stones[1], state.hands[0], state.hands[1], side, state.clock,
                          state.variant);
    };
    auto setup = with_mover(state.side);
    if (!state.over) return setup;
    if (!setup) setup = with_mover(other(state.side));
    if (!setup) return setup;
    return with_loser_to_move(*setup, state.variant);
}

// The position before `move`, if that move could have closed the mill.
std::optional<SplitPosition> take_back(SanmillState state, Move move, const Rules& rules) {
    const int mover = index_of(state.side);
    state.stones[mover] ^= bit(move.from) | bit(move.to);
    state.hands[mover] += move.is_placement() ? 1 : 0;
    state.clock = 0;  // the mill resets it, and a full one would end the game before the capture
    const auto before = whole_setup(state);
    if (!before) return std::nullopt;
    for (const Move legal : legal_moves(before->position, rules)) {
        if (legal.from == move.from && legal.to == move.to && legal.is_capture()) return SplitPosition{*before, move};
    }
    return std::nullopt;
}

Result<SplitPosition> find_half_turn(const SanmillState& state, const Rules& rules) {
    const Bitboard empty = all_points & ~(state.stones[0] | state.stones[1]);
    for (const bool placed : {state.placing, !state.placing}) {
        for (const Point to : Points{in_mills(state.stones[index_of(state.side)], rules.variant)}) {
            if (placed) {
                if (const auto found = take_back(state, {Point::none, to}, rules)) return *found;
                continue;
            }
            for (const Point from : Points{empty}) {
                if (const auto found = take_back(state, {from, to}, rules)) return *found;
            }
        }
    }
    return Error{
        fmt::format("{} is to take a stone, but no legal turn can just have closed a mill here", to_text(state.side))};
}

Result<Bitboard> parse_gbgp_points(std::string_view list) {
    Bitboard stones = 0;
    if (list.empty()) return stones;
    for (const std::string_view name : split_at(list, ',')) {
        const auto point = parse_point(name);
        if (!point) return Error{fmt::format("{} is not a point of the board", quote(name))};
        if ((stones & bit(*point)) != 0) return Error{fmt::format("{} is listed twice", to_text(*point))};
        stones |= bit(*point);
    }
    return stones;
}

std::string gbgp_points(Bitboard stones) {
    std::vector<std::string_view> names;
    for (const Point point : Points{stones}) names.push_back(to_text(point));
    std::sort(names.begin(), names.end(), [](std::string_view left, std::string_view right) {
        return left[1] != right[1] ? left[1] > right[1] : left[0] < right[0];  // by rows from the top
    });
    return fmt::format("{}", fmt::join(names, ","));
}

// The hands tell it while stones are placed; after that, any higher number will do.
int full_move_number(const Position& position, Variant variant) {
    return stones_of(variant) + 1 - position.hand(Side::black);
}

Error mfen_extension_fault(std::string_view word) {
    const std::string key = to_lower(word.substr(0, word.find('=')));
    if (key == "lm" || key == "pc" || key == "ul") return variant_fault("the MFEN extension " + key);
    return Error{fmt::format("{} follows the 11 fields of an MFEN, and is not one of its extensions", quote(word))};
}

}  // namespace

Result<SplitPosition> parse_split_sanmill_fen(std::string_view text, const Rules& rules) {
    const auto state = read_sanmill_state(text, rules.variant);
    if (!state) return state.error();
    for (const Side side : {Side::white, Side::black}) {
        // Before half a turn is taken back, which would hide the cause.
        const int index = index_of(side);
        if (is_too_many(count(state->stones[index]), state->hands[index], rules.variant))
            return whole_setup(*state).error();
    }
    if (state->capture_owed && !state->over) return find_half_turn(*state, rules);
    const auto setup = whole_setup(*state);
    if (!setup) return setup.error();
    return SplitPosition{*setup, {}};
}

Result<Setup> parse_sanmill_fen(std::string_view text, Variant variant) {
    const auto split = parse_split_sanmill_fen(text, {.variant = variant});
    if (!split) return split.error();
    if (!split->pending.is_none()) return Error{std::string{half_turn_fault}};
    return split->setup;
}

std::string to_sanmill_fen(const Setup& setup, Move pending, Variant variant) {
    const bool owed = !pending.is_none();
    const bool white = setup.position.side() == Side::white;
    const Position shown = owed ? setup.position.after({pending.from, pending.to}) : setup.position;
    std::string board = "********/********/********";
    for (const Point point : Points{shown.stones(Side::white)}) board[sanmill_column(point)] = 'O';
    for (const Point point : Points{shown.stones(Side::black)}) board[sanmill_column(point)] = '@';
    const bool placing = setup.position.our_hand() > 0;
    const char action = placing ? 'p' : 's';
    return fmt::format("{} {} {} {} {} {} {} {} {:d} {:d} 0 0 0 0 0 {} {}", board, white ? 'w' : 'b',
                       placing ? 'p' : 'm', owed ? 'r' : action, count(shown.stones(Side::white)),
                       shown.hand(Side::white), count(shown.stones(Side::black)), shown.hand(Side::black),
                       owed && white, owed && !white, setup.clock, full_move_number(setup.position, variant));
}

Result<Setup> parse_gbgp_position(std::string_view text, Variant variant) {
    const std::string compact = to_lower(without_blanks(text));
    auto fields = split_at(compact, ':');
    if (fields.size() == 4 && fields[1].starts_with('b')) std::swap(fields[1], fields[2]);
    if (fields.size() != 4 || !fields[1].starts_with('w') || !fields[2].starts_with('b')) {
        return Error{
            fmt::format("{} is not a GBGP position; write <w|b>:w<points>:b<points>:<move number>, as in "
                        "b:wd6,g1:ba7:2",
                        quote(text))};
    }
    const auto side = parse_mover(fields[0]);
    if (!side) return side.error();
    const auto white = parse_gbgp_points(fields[1].substr(1));
    if (!white) return white.error();
    const auto black = parse_gbgp_points(fields[2].substr(1));
    if (!black) return black.error();
    const auto number = parse_integer(fields[3], "the move number", 1, 999);
    if (!number) return number.error();
    if (slides_early(variant) && (*white | *black) != 0) {
        return Error{"a GBGP position does not tell the hands in Lasker Morris; give it in Merel's own form"};
    }
    const int ply = 2 * (static_cast<int>(*number) - 1) + index_of(*side);
    return make_setup(*white, *black, hand_after(ply, Side::white, variant), hand_after(ply, Side::black, variant),
                      *side, 0, variant);
}

std::string to_gbgp_position(const Position& position, Variant variant) {
    return fmt::format("{}:w{}:b{}:{}", position.side() == Side::white ? 'w' : 'b',
                       gbgp_points(position.stones(Side::white)), gbgp_points(position.stones(Side::black)),
                       full_move_number(position, variant));
}

Result<Setup> parse_mfen(std::string_view text, Variant variant) {
    const auto fields = split_words(text);
    if (fields.size() < mfen_fields || to_lower(fields[0]) != "mfen/1.0" || to_lower(fields[1]) != "mill24-state-v1") {
        return Error{
            "an MFEN is MFEN/1.0 mill24-state-v1 <board> <side> <phase> <action> <hand>,<hand> <owed> "
            "<clock> <plies> <outcome>"};
    }
    if (fields.size() > mfen_fields) return mfen_extension_fault(fields[mfen_fields]);
    // In a line typed all in lower case, w and b are plain stones.
    if (fields[0].starts_with('M') && fields[2].find_first_of("wb") != std::string_view::npos) {
        return variant_fault("marked stones (lower-case w and b)");
    }
    if (to_lower(fields[5]) == "r" || fields[7] != "-") return Error{std::string{half_turn_fault}};
    const auto hands = split_at(fields[6], ',');
    if (hands.size() != 2) return Error{"the hands must be written like 5,6, not " + quote(fields[6])};
    const auto with_mover = [&](std::string_view side) {
        return parse_setup(fmt::format("{} {} {} {} {}", fields[2], side, hands[0], hands[1], fields[8]), variant);
    };
    if (fields[3] != "-") return with_mover(fields[3]);

    const auto plies = parse_integer(fields[9], "the count of plies", 0, max_clock);
    if (!plies) return plies.error();
    auto setup = with_mover(*plies % 2 == 0 ? "w" : "b");
    if (!setup) setup = with_mover(*plies % 2 == 0 ? "b" : "w");
    if (!setup) return setup;
    return with_loser_to_move(*setup, variant);
}

Result<Setup> parse_nmm_llm_position(std::string_view text, Variant variant) {
    const std::string compact = without_blanks(text);
    const auto fields = split_at(compact, '|');
    if (fields.size() != 4 || fields[0].size() != point_count) {
        return Error{
            fmt::format("{} is not an NMM_LLM position; write <24 points>|<W or B>|<stones White has "
                        "placed>|<stones Black has placed>",
                        quote(text))};
    }
    const auto white = parse_integer(fields[2], "the count of stones White has placed", 0, stones_of(variant));
    if (!white) return white.error();
    const auto black = parse_integer(fields[3], "the count of stones Black has placed", 0, stones_of(variant));
    if (!black) return black.error();
    const auto side = parse_mover(fields[1]);
    if (!side) return side.error();
    return parse_setup(
        fmt::format("{}/{}/{} {} {} {} 0", fields[0].substr(0, 8), fields[0].substr(8, 8), fields[0].substr(16),
                    fields[1], stones_of(variant) - *white, stones_of(variant) - *black),
        variant);
}

Result<Setup> parse_malom_position(std::string_view text, Variant variant) {
    enum Field : std::uint8_t { mover = 24, placed = 28, on_board = 30, capture_owed = 32, clock = 34, mark = 37 };
    const std::string compact = to_lower(without_blanks(text));
    const auto fields = split_at(compact, ',');
    if (fields.size() != mark + 1 || fields[mark] != "malom2") {
        return Error{fmt::format("Malom's position has 38 fields, of which the last is malom2; {} has {}", quote(text),
                                 fields.size())};
    }
    std::array<Bitboard, 2> stones{};
    for (const Point point : Points{all_points}) {
        // Malom starts each ring at its left middle, one point before ours.
        const auto owner = parse_integer(fields[index_of(point) / 8 * 8 + (index_of(point) + 1) % 8],
                                         fmt::format("the field for {}", to_text(point)), -1, 1);
        if (!owner) return owner.error();
        if (*owner >= 0) stones[*owner] |= bit(point);
    }
    std::array<int, 2> hands{};
    for (const Side side : {Side::white, Side::black}) {
        const int index = index_of(side);
        const auto used = parse_integer(fields[placed + index], "the count of stones placed", 0, point_count);
        if (!used) return used.error();
        if (*used > stones_of(variant)) {
            return Error{fmt::format("{} has placed {} stones, more than a side has in {}; choose another variant",
                                     to_text(side), *used, title_of(variant))};
        }
        if (fields[on_board + index] != std::to_string(count(stones[index]))) {
            return Error{fmt::format("the board shows {} stones of {}'s, but the count after it says {}",
                                     count(stones[index]), to_text(side), quote(fields[on_board + index]))};
        }
        hands[index] = stones_of(variant) - static_cast<int>(*used);
    }
    const auto side = parse_integer(fields[mover], "the player to move", 0, 1);
    if (!side) return side.error();
    const auto owed = parse_switch(fields[capture_owed], "the field for a pending capture");
    if (!owed) return owed.error();
    if (*owed) return Error{std::string{half_turn_fault}};
    // Malom's solver writes -1000 here, to keep the limit away.
    const auto plies = parse_integer(fields[clock], "the count of plies since a capture", -max_clock, max_clock);
    if (!plies) return plies.error();
    return make_setup(stones[0], stones[1], hands[0], hands[1], *side == 0 ? Side::white : Side::black,
                      std::max(0, static_cast<int>(*plies)), variant);
}

std::optional<PositionFormat> recognise_position(std::string_view text) {
    const auto start = std::min(text.find_first_not_of(" \t\r\n"), text.size());
    const std::string word = to_lower(text.substr(start, text.find_first_of(" \t\r\n", start) - start));
    const auto letters = [&](std::string_view set) {
        std::ptrdiff_t found = 0;
        for (const char letter : set) found += std::count(word.begin(), word.end(), letter);
        return found;
    };
    if (word.starts_with("mfen/")) return PositionFormat::mfen;
    if (word.ends_with(",malom2")) return PositionFormat::malom;
    for (const std::string_view opening : {"w:w", "w:b", "b:w", "b:b"}) {
        if (word.starts_with(opening)) return PositionFormat::gbgp;
    }
    // Half a board is enough, so that a mistyped one is refused as a position and not skipped as a title.
    constexpr int enough = point_count / 2;
    if (letters("wb.") >= enough && letters("/") == 0 && text.find('|') != std::string_view::npos) {
        return PositionFormat::nmm_llm;
    }
    if (letters("/") == 0 && word.size() != point_count) return std::nullopt;
    if (letters("wb.") >= enough && letters("wb./") * 4 >= std::ssize(word) * 3) return PositionFormat::native;
    if (letters("o@*") >= enough && letters("o@*x/") * 4 >= std::ssize(word) * 3) return PositionFormat::sanmill;
    return std::nullopt;
}

Result<Setup> parse_any_position(std::string_view text, Variant variant) {
    switch (recognise_position(text).value_or(PositionFormat::native)) {
        case PositionFormat::sanmill: return parse_sanmill_fen(text, variant);
        case PositionFormat::gbgp: return parse_gbgp_position(text, variant);
        case PositionFormat::mfen: return parse_mfen(text, variant);
        case PositionFormat::nmm_llm: return parse_nmm_llm_position(text, variant);
        case PositionFormat::malom: return parse_malom_position(text, variant);
        case PositionFormat::native: break;
    }
    return parse_setup(text, variant);
}

}  // namespace merel
