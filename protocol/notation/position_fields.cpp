#include "protocol/notation/position_fields.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "engine/rules/legality.hpp"

namespace merel {
namespace {

// For a side with too many stones.
std::string other_game_hint(int stones, Variant variant) {
    if (stones > most_stones_per_side) return variant == Variant::nine ? "" : fmt::format(" in {}", title_of(variant));
    const bool may_be_lasker = stones <= stones_of(Variant::lasker);
    return fmt::format(" in {}; for {}Twelve Men's Morris, choose that variant", title_of(variant),
                       may_be_lasker ? "Lasker Morris or " : "");
}

void read_ban(PositionFields& fields, std::string_view word) {
    if (!bars_return(fields.variant))
        return fields.refuse(quote(word) + " bars a turn, which only Morabaraba does; choose that variant");
    const auto slide = parse_move(word.substr(ban_mark.size()));
    if (!slide || slide->is_placement() || slide->is_capture())
        return fields.refuse(fmt::format("{} must name a slide, as in {}d6-d5", quote(word), ban_mark));
    const Side owner = (fields.stones[0] & bit(slide->from)) != 0 ? Side::white : Side::black;
    if (!std::exchange(fields.bans[index_of(owner)], *slide).is_none())
        return fields.refuse(fmt::format("{} has two barred turns; a side has at most one", to_text(owner)));
    if (const auto setup = fields.setup(); setup && setup->position.ban(owner) != *slide) {
        fields.refuse(
            fmt::format("{} cannot be barred: it does not slide a stone from a mill into another, with an empty hand",
                        to_text(*slide)));
    }
}

}  // namespace

void PositionFields::refuse(std::string message) {
    if (!fault) fault = Error{std::move(message)};
}

int PositionFields::number(std::string_view word, std::string_view what, int min, int max) {
    const auto parsed = parse_integer(word, what, min, max);
    if (!parsed) refuse(parsed.error().message);
    return parsed ? static_cast<int>(*parsed) : min;
}

char PositionFields::letter(std::string_view word, std::string_view what, std::string_view letters) {
    const std::string lower = to_lower(word);
    if (lower.size() == 1 && letters.find(lower) != letters.npos) return lower[0];
    refuse(fmt::format("{} must be {} or {}, not {}", what, fmt::join(letters.begin(), letters.end() - 1, ", "),
                       letters.back(), quote(word)));
    return letters[0];
}

void PositionFields::read_board(std::string_view text, std::string_view letters, std::size_t (*column)(Point)) {
    if (text.size() != point_count + 2 || text[8] != '/' || text[17] != '/')
        return refuse(fmt::format("the board {} must be three rings of eight points with / between", quote(text)));
    for (const Point point : Points{all_points}) {
        const char written = text[column(point)];
        const std::size_t owner = letters.find(is_ascii_letter(written) ? static_cast<char>(written & ~' ') : written);
        if (owner < stones.size()) stones[owner] |= bit(point);
        if (owner != letters.npos) continue;
        return refuse(fmt::format("the board has {} on {}; a point is {}, {} or {}", quote({&written, 1}),
                                  to_text(point), letters[0], letters[1], letters[2]));
    }
}

void PositionFields::read_side(std::string_view word) {
    side = letter(word, "the player to move", "wb") == 'w' ? Side::white : Side::black;
}

void PositionFields::read_own(std::string_view board, std::string_view mover, std::array<std::string_view, 2> held,
                              std::string_view plies) {
    read_board(board);
    read_side(mover);
    for (const int index : {0, 1}) {
        if (fault) return;
        hands[index] = number(held[index], index == 0 ? "White's hand" : "Black's hand", 0, stones_of(variant));
        if (!fault) continue;
        if (const auto more = parse_integer(held[index], "", stones_of(variant), most_stones_per_side)) {
            fault->message += fmt::format(": a side has {} stones{}", stone_word(variant),
                                          other_game_hint(static_cast<int>(*more), variant));
        }
    }
    clock = number(plies, "the count of plies since a mill", 0, max_clock);
}

void PositionFields::check_count(Side owner, std::string_view word) {
    const int shown = count(stones[index_of(owner)]);
    if (parse_integer(word, "", shown, shown)) return;
    refuse(fmt::format("the board shows {} stones of {}'s, but the count after it says {}", shown, to_text(owner),
                       quote(word)));
}

std::optional<Error> PositionFields::count_fault() const {
    for (const Side owner : {Side::white, Side::black}) {
        const int on_board = count(stones[index_of(owner)]);
        const int in_hand = hands[index_of(owner)];
        if (!is_too_many(on_board, in_hand, variant)) continue;
        return Error{fmt::format("{} has {} stones on the board and {} in hand; a side has at most {}{}",
                                 to_text(owner), on_board, in_hand, stone_word(variant),
                                 other_game_hint(on_board + in_hand, variant))};
    }
    return std::nullopt;
}

Result<Setup> PositionFields::setup() const {
    if (fault) return *fault;
    if (const Bitboard both = stones[0] & stones[1]; both != 0)
        return Error{fmt::format("both sides have a stone on {}", to_text(*Points{both}))};
    if (const auto too_many = count_fault()) return *too_many;
    if (!hands_fit(hands[0], hands[1], side, variant)) {
        return Error{fmt::format(
            "hands of {} and {} do not fit {} to move: {}", hands[0], hands[1], to_text(side),
            side == Side::white ? "they must be equal" : "Black must hold one more than White, or both none")};
    }
    const Position position{stones[0], stones[1], hands[0], hands[1], side};
    const auto ban = [&](Side owner) {
        const Move slide = bans[index_of(owner)];
        const bool binds =
            bars_return(variant) && position.hand(owner) == 0 && position.can_be_barred(slide, owner, variant);
        return binds ? slide : Move{};
    };
    return Setup{position.with_bans(ban(side), ban(other(side))), clock};
}

Result<Setup> parse_setup(std::string_view text, Variant variant) {
    const auto words = split_words(text);
    const Words bans = Words{words}.subspan(std::min<std::size_t>(5, words.size()));
    if (words.size() < 5 ||
        !std::ranges::all_of(bans, [](auto word) { return to_lower(word).starts_with(ban_mark); })) {
        return Error{
            fmt::format("{} is not a position; write <board> <w|b> <White's hand> <Black's hand> "
                        "<plies since a mill>, as in {}",
                        quote(text), to_text(Setup{start_of(variant)}))};
    }
    PositionFields fields{variant};
    fields.read_own(words[0], words[1], {words[2], words[3]}, words[4]);
    for (const std::string_view word : bans) read_ban(fields, word);
    return fields.setup();
}

}  // namespace merel
