#include "protocol/notation/foreign_position.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "engine/rules/legality.hpp"
#include "protocol/notation/position_fields.hpp"

namespace merel {
namespace {

constexpr std::size_t sanmill_fields = 17;
constexpr std::size_t mfen_fields = 11;
constexpr std::string_view half_turn_fault =
    "this is half a turn: a capture is still to be made; give the position before or after the whole turn";

// Without blanks.
std::vector<std::string> split_at(std::string_view text, char separator) {
    std::vector<std::string> parts(1);
    for (const char c : fmt::to_string(fmt::join(split_words(text), ""))) {
        if (c == separator) {
            parts.emplace_back();
        } else {
            parts.back() += c;
        }
    }
    return parts;
}

std::string variant_fault(std::string_view what) {
    return fmt::format("the position belongs to a variant with {}, which Merel does not play", what);
}

// Sanmill lists the inner ring first, and each ring from its top middle.
std::size_t sanmill_column(Point point) { return (2 - index_of(point) / 8) * 9 + (index_of(point) + 7) % 8; }

// Its points have numbers in that order: from 8, with 0 for none; or with the marker ids:nodes from 0, with -1 for
// none.
constexpr int first_sanmill_square = 8;
int sanmill_node(Point point) { return static_cast<int>(sanmill_column(point) - sanmill_column(point) / 9); }
int sanmill_square(Point point) { return point == Point::none ? 0 : first_sanmill_square + sanmill_node(point); }

// The way back of the slide with which the side last closed a mill, if its last turn did.
Move read_way_back(PositionFields& fields, Words words, Side side) {
    const bool has_nodes =
        std::ranges::any_of(words, [](auto word) { return equals_ignoring_case(word, "ids:nodes"); });
    const int first = has_nodes ? 0 : first_sanmill_square;
    const auto point_in = [&](std::size_t field) {
        const int node = fields.number(words[field], fmt::format("a point of {}'s last mill", to_text(side)), -1,
                                       first + point_count - 1) -
                         first;
        for (const Point point : Points{all_points}) {
            if (sanmill_node(point) == node) return point;
        }
        return Point::none;
    };
    const Move back{point_in(11 + 2 * index_of(side)), point_in(10 + 2 * index_of(side))};
    return back.is_placement() || back.is_none() ? Move{} : back;
}

// Other programs leave the winner to move in a finished game, or nobody. Our rules find a loss only for the mover.
Result<Setup> finished_setup(PositionFields fields) {
    auto given = fields.setup();
    fields.side = other(fields.side);
    auto turned = fields.setup();
    if (!given || !turned) return given ? given : turned;
    const auto has_lost = [&](const Setup& setup) {
        return legal_moves(setup.position, {.variant = fields.variant}).empty();
    };
    // On a full board it is White who is blocked.
    if (has_lost(*given) && (given->position.empty() != 0 || given->position.side() == Side::white)) return given;
    return has_lost(*turned) ? turned : given;
}

// Returns the captures that the side has to make.
int read_sanmill_counts(PositionFields& fields, Words words, Side side) {
    const int index = index_of(side);
    const std::string name{to_text(side)};
    fields.check_count(side, words[4 + 2 * index]);
    fields.hands[index] = fields.number(words[5 + 2 * index], name + "'s hand", 0, point_count);
    const int owed = fields.number(words[8 + index], name + "'s count of captures", -point_count, point_count);
    if (owed < 0) fields.refuse(variant_fault("removal of one's own stones"));
    if (owed > 2) fields.refuse(variant_fault("more than two captures in one turn"));
    if (owed > 0 && side != fields.side) fields.refuse(variant_fault("captures by the player who is not to move"));
    return owed;
}

void check_sanmill_marker(PositionFields& fields, std::string_view word) {
    constexpr std::array<std::array<std::string_view, 2>, 4> variants{{{"c:", "custodian captures"},
                                                                       {"i:", "intervention captures"},
                                                                       {"l:", "leap captures"},
                                                                       {"s:", "removal on a block"}}};
    const std::string marker = to_lower(word);
    if (marker.starts_with("ids:") || marker.starts_with("p:")) return;
    for (const auto& [prefix, name] : variants) {
        if (!marker.starts_with(prefix)) continue;
        // An idle marker, as c:w-0-|b-0-, says nothing.
        if (marker.find_first_of("123456789") != std::string::npos) fields.refuse(variant_fault(name));
        return;
    }
    fields.refuse(quote(word) + " follows the 17 fields of a Sanmill FEN, and is not one of its markers");
}

// 0 if that part of a turn is whole.
int captures_owed(const Position& position, Move part, const Rules& rules) {
    if (victims_after(position, part, rules) == 0) return 0;
    return !part.is_capture() && is_owed_two(position, part, rules) ? 2 : 1;
}

// The position before this part of a turn, if that could have been played, and would leave so many captures to make.
std::optional<SplitPosition> take_back(PositionFields fields, Move part, int owed, const Rules& rules) {
    const int mover = index_of(fields.side);
    fields.stones[mover] ^= bit(part.from) | bit(part.to);
    fields.stones[1 - mover] |= bit(part.captured);
    fields.hands[mover] += part.is_placement() ? 1 : 0;
    fields.clock = 0;  // the mill resets it, and a full one would end the game before the capture
    fields.bans[mover] = {};
    const auto before = fields.setup();
    if (!before) return std::nullopt;
    const std::optional<MoveFault> fault = find_fault(before->position, rules, part);
    // Sanmill counts a second capture even where the first will end the game.
    const bool is_last = is_too_few(before->position.total(other(fields.side)) - 1);
    const bool fits = (fault == MoveFault::must_capture || fault == MoveFault::must_capture_again) &&
                      captures_owed(before->position, part, rules) == (is_last ? 1 : owed);
    return fits ? std::optional{SplitPosition{*before, part}} : std::nullopt;
}

// The steps that may have closed the mill, the likeliest first.
std::vector<Move> mill_steps(const PositionFields& fields, bool is_placing, Variant variant) {
    if (const Move back = fields.bans[index_of(fields.side)]; !back.is_none()) return {{back.to, back.from}};
    const Bitboard ours = fields.stones[index_of(fields.side)];
    const Bitboard empty = all_points & ~(fields.stones[0] | fields.stones[1]);
    std::vector<Move> steps;
    for (const bool placed : {is_placing, !is_placing}) {
        for (const Point to : Points{in_mills(ours, variant)}) {
            for (const Point from : Points{placed ? bit(to) : empty})
                steps.push_back({placed ? Point::none : from, to});
        }
    }
    // With no word of a ban, a step that would bring one is the last resort.
    std::stable_partition(steps.begin(), steps.end(), [&](Move step) {
        return !bars_return(variant) || (mill_points(ours ^ bit(step.to), variant) & bit(step.from)) == 0;
    });
    return steps;
}

Result<SplitPosition> find_half_turn(const PositionFields& fields, bool is_placing, int owed, const Rules& rules) {
    // Taking a turn back would hide this cause.
    if (const auto fault = fields.count_fault()) return *fault;
    const Bitboard empty = all_points & ~(fields.stones[0] | fields.stones[1]);
    for (const Move step : mill_steps(fields, is_placing, rules.variant)) {
        if (const auto found = take_back(fields, step, owed, rules)) return *found;
        // A double mill may have taken its first stone, from any point.
        for (const Point taken : Points{rules.double_mill_takes_two ? empty : 0}) {
            if (const auto found = take_back(fields, step.taking(taken), owed, rules)) return *found;
        }
    }
    return Error{
        fmt::format("{} is to take a stone, but no legal turn can just have closed a mill here", to_text(fields.side))};
}

Result<Setup> parse_mfen(std::string_view text, Variant variant) {
    const auto words = split_words(text);
    if (words.size() < mfen_fields || to_lower(words[0]) != "mfen/1.0" || to_lower(words[1]) != "mill24-state-v1") {
        return Error{
            "an MFEN is MFEN/1.0 mill24-state-v1 <board> <side> <phase> <action> <hand>,<hand> <owed> "
            "<clock> <plies> <outcome>"};
    }
    if (words.size() > mfen_fields) return Error{variant_fault("the MFEN extension " + quote(words[mfen_fields]))};
    // In a line typed all in lower case, w and b are plain stones.
    if (words[0].starts_with('M') && words[2].find_first_of("wb") != std::string_view::npos)
        return Error{variant_fault("marked stones (lower-case w and b)")};
    if (to_lower(words[5]) == "r" || words[7] != "-") return Error{std::string{half_turn_fault}};
    const auto hands = split_at(words[6], ',');
    if (hands.size() != 2) return Error{"the hands must be written like 5,6, not " + quote(words[6])};

    PositionFields fields{variant};
    const bool is_over = words[3] == "-";
    const int plies = is_over ? fields.number(words[9], "the count of plies", 0, max_clock) : 0;
    fields.read_own(words[2], !is_over ? words[3] : plies % 2 == 0 ? "w" : "b", {hands[0], hands[1]}, words[8]);
    return is_over ? finished_setup(fields) : fields.setup();
}

// From the count of stones that the side has placed.
void read_placed(PositionFields& fields, Side side, std::string_view word) {
    const std::string what =
        fmt::format("in {}, the count of stones {} has placed", title_of(fields.variant), to_text(side));
    fields.hands[index_of(side)] = stones_of(fields.variant) - fields.number(word, what, 0, stones_of(fields.variant));
}

Result<Setup> parse_nmm_llm_position(std::string_view text, Variant variant) {
    auto words = split_at(text, '|');
    if (words.size() != 4 || words[0].size() != point_count) {
        return Error{quote(text) +
                     " is not an NMM_LLM position; write <24 points>|<W or B>|<stones White has placed>|<stones Black "
                     "has placed>"};
    }
    PositionFields fields{variant};
    fields.read_board(words[0].insert(16, "/").insert(8, "/"));
    fields.read_side(words[1]);
    for (const Side side : {Side::white, Side::black}) read_placed(fields, side, words[2 + index_of(side)]);
    return fields.setup();
}

Result<Setup> parse_malom_position(std::string_view text, Variant variant) {
    enum Field : std::uint8_t { mover = 24, placed = 28, on_board = 30, capture_owed = 32, clock = 34, mark = 37 };
    const auto words = split_at(to_lower(text), ',');
    if (words.size() != mark + 1 || words[mark] != "malom2") {
        return Error{fmt::format("Malom's position has 38 fields, of which the last is malom2; {} has {}", quote(text),
                                 words.size())};
    }
    PositionFields fields{variant};
    for (const Point point : Points{all_points}) {
        // Malom starts each ring at its left middle, one point before ours.
        const std::string& word = words[index_of(point) / 8 * 8 + (index_of(point) + 1) % 8];
        const int owner = fields.number(word, fmt::format("the field for {}", to_text(point)), -1, 1);
        if (owner >= 0) fields.stones[owner] |= bit(point);
    }
    for (const Side side : {Side::white, Side::black}) {
        read_placed(fields, side, words[placed + index_of(side)]);
        fields.check_count(side, words[on_board + index_of(side)]);
    }
    fields.side = fields.number(words[mover], "the player to move", 0, 1) == 0 ? Side::white : Side::black;
    const auto owed = parse_switch(words[capture_owed], "the field for a pending capture");
    if (!owed || *owed) fields.refuse(owed ? std::string{half_turn_fault} : owed.error().message);
    // Malom's solver writes -1000 here, to keep the limit away.
    fields.clock =
        std::max(0, fields.number(words[clock], "the count of plies since a capture", -max_clock, max_clock));
    return fields.setup();
}

std::string gbgp_points(Bitboard stones) {
    std::vector<std::string_view> names;
    for (const Point point : Points{stones}) names.push_back(to_text(point));
    // By rows from the top.
    std::ranges::sort(names, {}, [](std::string_view name) { return std::pair{-name[1], name[0]}; });
    return fmt::format("{}", fmt::join(names, ","));
}

// The hands tell it while stones are placed; after that, any higher number will do.
int full_move_number(const Position& position, Variant variant) {
    return stones_of(variant) + 1 - position.hand(Side::black);
}

}  // namespace

Result<SplitPosition> parse_split_sanmill_fen(std::string_view text, const Rules& rules) {
    auto words = split_words(text);
    // Up to its version 4.7 Sanmill wrote no fields for mills, and at first one count of captures, for the mover.
    if (words.size() == 11) words.insert(words.begin() + (to_lower(words[1]) == "w" ? 9 : 8), "0");
    if (words.size() == 12) words.insert(words.begin() + 10, 5, "0");
    if (words.size() < sanmill_fields) {
        return Error{fmt::format("a Sanmill FEN has 17 fields (an older one 11 or 12), not {}, as in {}", words.size(),
                                 to_sanmill_fen({start_of(rules.variant)}, {}, rules))};
    }
    PositionFields fields{rules.variant};
    if (words[0].find_first_of("Xx") != std::string_view::npos) fields.refuse(variant_fault("marked points (X)"));
    fields.read_board(words[0], "O@*", sanmill_column);
    fields.read_side(words[1]);
    const char phase = fields.letter(words[2], "the phase", "pmorn");
    int owed = fields.letter(words[3], "the action", "psr?") == 'r' ? 1 : 0;
    for (const std::string_view marker : Words{words}.subspan(sanmill_fields)) check_sanmill_marker(fields, marker);
    for (const Side side : {Side::white, Side::black}) {
        owed = std::max(owed, read_sanmill_counts(fields, words, side));
        if (bars_return(rules.variant)) fields.bans[index_of(side)] = read_way_back(fields, words, side);
    }
    if (owed > 1 && !rules.double_mill_takes_two)
        fields.refuse(
            "the position is half a turn with several captures, which only the rule DoubleMill at two allows");
    fields.clock = fields.number(words[15], "the count of slides since a capture", 0, max_clock);

    if (owed > 0 && phase != 'o' && !fields.fault) return find_half_turn(fields, phase != 'm', owed, rules);
    const auto setup = phase == 'o' ? finished_setup(fields) : fields.setup();
    if (!setup) return setup.error();
    return SplitPosition{*setup, {}};
}

Result<Setup> parse_sanmill_fen(std::string_view text, Variant variant) {
    const auto split = parse_split_sanmill_fen(text, {.variant = variant});
    if (!split) return split.error();
    if (!split->pending.is_none()) return Error{std::string{half_turn_fault}};
    return split->setup;
}

Result<Setup> parse_gbgp_position(std::string_view text, Variant variant) {
    auto words = split_at(to_lower(text), ':');
    if (words.size() == 4 && words[1].starts_with('b')) std::swap(words[1], words[2]);
    if (words.size() != 4 || !words[1].starts_with('w') || !words[2].starts_with('b')) {
        return Error{quote(text) +
                     " is not a GBGP position; write <w|b>:w<points>:b<points>:<move number>, as in b:wd6,g1:ba7:2"};
    }
    PositionFields fields{variant};
    fields.read_side(words[0]);
    for (const int index : {0, 1}) {
        if (words[1 + index].size() == 1) continue;
        for (const std::string& name : split_at(words[1 + index].substr(1), ',')) {
            const Point point = parse_point(name).value_or(Point::none);
            if (point == Point::none) fields.refuse(quote(name) + " is not a point of the board");
            if ((fields.stones[index] & bit(point)) != 0) fields.refuse(name + " is listed twice");
            fields.stones[index] |= bit(point);
        }
    }
    const int ply = 2 * (fields.number(words[3], "the move number", 1, 999) - 1) + index_of(fields.side);
    fields.hands = {hand_after(ply, Side::white, variant), hand_after(ply, Side::black, variant)};
    if (slides_early(variant) && (fields.stones[0] | fields.stones[1]) != 0)
        fields.refuse("a GBGP position does not tell the hands in Lasker Morris; give it in Merel's own form");
    return fields.setup();
}

std::string to_sanmill_fen(const Setup& setup, Move pending, const Rules& rules) {
    const int owed = pending.is_none() ? 0 : captures_owed(setup.position, pending, rules);
    const bool white = setup.position.side() == Side::white;
    const Position shown = pending.is_none() ? setup.position : setup.position.after(pending);
    const auto last_mill = [&](Side side) {
        const bool has_just_closed = bars_return(rules.variant) && owed > 0 && side == setup.position.side();
        const Move back = has_just_closed ? Move{pending.to, pending.from} : setup.position.ban(side);
        return back.is_none() ? "0 0" : fmt::format("{} {}", sanmill_square(back.to), sanmill_square(back.from));
    };
    std::string board = "********/********/********";
    for (const Point point : Points{shown.stones(Side::white)}) board[sanmill_column(point)] = 'O';
    for (const Point point : Points{shown.stones(Side::black)}) board[sanmill_column(point)] = '@';
    const bool placing = setup.position.our_hand() > 0;
    const char action = placing ? 'p' : 's';
    return fmt::format("{} {} {} {} {} {} {} {} {} {} {} {} 0 {} {}", board, white ? 'w' : 'b', placing ? 'p' : 'm',
                       owed > 0 ? 'r' : action, count(shown.stones(Side::white)), shown.hand(Side::white),
                       count(shown.stones(Side::black)), shown.hand(Side::black), white ? owed : 0, white ? 0 : owed,
                       last_mill(Side::white), last_mill(Side::black), setup.clock,
                       full_move_number(setup.position, rules.variant));
}

std::string to_sanmill_fen(const Setup& setup, Move pending, Variant variant) {
    return to_sanmill_fen(setup, pending, Rules{.variant = variant});
}

std::string to_gbgp_position(const Position& position, Variant variant) {
    return fmt::format("{}:w{}:b{}:{}", position.side() == Side::white ? 'w' : 'b',
                       gbgp_points(position.stones(Side::white)), gbgp_points(position.stones(Side::black)),
                       full_move_number(position, variant));
}

std::optional<PositionFormat> recognise_position(std::string_view text) {
    const std::string word = to_lower(first_word(text));
    const auto letters = [&](std::string_view set) {
        return std::ranges::count_if(word, [&](char letter) { return set.find(letter) != set.npos; });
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
