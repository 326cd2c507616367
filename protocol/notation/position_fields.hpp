#pragma once

#include "protocol/notation/notation.hpp"

namespace merel {

// What a position string of any format says. Its fields are read one by one, and the first fault is kept for setup().
struct PositionFields {
    Variant variant;
    std::array<Bitboard, 2> stones{};
    std::array<int, 2> hands{};
    Side side = Side::white;
    int clock = 0;
    std::array<Move, 2> bans{};  // those that the stones do not bear out are dropped
    std::optional<Error> fault{};

    void refuse(std::string message);
    // `what` names the field in the fault. After one, these give the lowest number and the first letter.
    int number(std::string_view word, std::string_view what, int min, int max);
    char letter(std::string_view word, std::string_view what, std::string_view letters);

    // Three rings with / between. `letters` stand for White, Black and an empty point.
    void read_board(std::string_view text, std::string_view letters = "WB.", std::size_t (*column)(Point) = own_column);
    void read_side(std::string_view word);
    // All the fields, as Merel spells them.
    void read_own(std::string_view board, std::string_view mover, std::array<std::string_view, 2> held,
                  std::string_view plies);
    // Of a field that repeats how many stones the side has on the board.
    void check_count(Side owner, std::string_view word);

    // If a side has more stones than the game gives it.
    [[nodiscard]] std::optional<Error> count_fault() const;
    // Refuses what breaks the rules' arithmetic, and accepts what merely could not arise in play.
    Result<Setup> setup() const;

    static std::size_t own_column(Point point) { return index_of(point) + index_of(point) / 8; }
};

}  // namespace merel
