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

// True if the side has a capture to make.
bool read_sanmill_counts(PositionFields& fields, Words words, Side side) {
    const int index = index_of(side);
    const std::string name{to_text(side)};
    fields.check_count(side, words[4 + 2 * index]);
    fields.hands[index] = fields.number(words[5 + 2 * index], name + "'s hand", 0, point_count);
    const int owed = fields.number(words[8 + index], name + "'s count of captures", -point_count, point_count);
    if (owed < 0) fields.refuse(variant_fault("removal of one's own stones"));
    if (owed > 1) fields.refuse(variant_fault("several captures in one turn"));
    if (owed == 1 && side != fields.side) fields.refuse(variant_fault("captures by the player who is not to move"));
    return owed == 1;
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

// The position before `move`, if that move could have closed the mill.
std::optional<SplitPosition> take_back(PositionFields fields, Move move, const Rules& rules) {
    fields.stones[index_of(fields.side)] ^= bit(move.from) | bit(move.to);
    fields.hands[index_of(fields.side)] += move.is_placement() ? 1 : 0;
    fields.clock = 0;  // the mill resets it, and a full one would end the game before the capture
    const auto before = fields.setup();
    if (!before) return std::nullopt;
    for (const Move legal : legal_moves(before->position, rules)) {
        if (legal.from == move.from && legal.to == move.to && legal.is_capture()) return SplitPosition{*before, move};
    }
    return std::nullopt;
}

Result<SplitPosition> find_half_turn(const PositionFields& fields, bool is_placing, const Rules& rules) {
    // Taking a turn back would hide this cause.
    if (const auto fault = fields.count_fault()) return *fault;
    const Bitboard empty = all_points & ~(fields.stones[0] | fields.stones[1]);
    for (const bool placed : {is_placing, !is_placing}) {
        for (const Point to : Points{in_mills(fields.stones[index_of(fields.side)], rules.variant)}) {
            for (const Point from : Points{empty | bit(to)}) {
                if (placed != (from == to)) continue;
                if (const auto found = take_back(fields, {placed ? Point::none : from, to}, rules)) return *found;
            }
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
                                 to_sanmill_fen({start_of(rules.variant)}, {}, rules.variant))};
    }
    PositionFields fields{rules.variant};
    if (words[0].find_first_of("Xx") != std::string_view::npos) fields.refuse(variant_fault("marked points (X)"));
    fields.read_board(words[0], "O@*", sanmill_column);
    fields.read_side(words[1]);
    const char phase = fields.letter(words[2], "the phase", "pmorn");
    bool owes_capture = fields.letter(words[3], "the action", "psr?") == 'r';
    for (const std::string_view marker : Words{words}.subspan(sanmill_fields)) check_sanmill_marker(fields, marker);
    for (const Side side : {Side::white, Side::black}) owes_capture |= read_sanmill_counts(fields, words, side);
    fields.clock = fields.number(words[15], "the count of slides since a capture", 0, max_clock);

    if (owes_capture && phase != 'o' && !fields.fault) return find_half_turn(fields, phase != 'm', rules);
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
