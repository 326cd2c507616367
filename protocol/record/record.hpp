#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rules/game.hpp"

namespace merel {

struct Tag {
    std::string name;
    std::string value;

    bool operator==(const Tag&) const = default;
};

// What a record says about one turn.
struct Note {
    std::string comment;
    int glyph = 0;                        // as in PGN: 1 !, 2 ?, 3 !!, 4 ??, 5 !?, 6 ?!; 0 for none
    std::vector<std::string> variations;  // PGN move text that could stand in the turn's place, without the brackets

    bool operator==(const Note&) const = default;
};

// A game as a file holds it. All text is UTF-8.
struct Record {
    Game game = Game{};  // rules, set-up and turns
    // Event, White and the like. Result, FEN and the rules are not among them: the other members hold those.
    std::vector<Tag> tags;
    // By the number of turns played: notes[1] follows the first turn, and notes[0].comment opens the game.
    std::map<std::size_t, Note> notes;
    // "1-0", "0-1", "1/2-1/2" or "*". A game may end by resignation or on time, so this need not be game.outcome().
    std::string result = "*";
    // How to write the set-up in a FEN tag. Merel's own form is written if this is empty, or is another position.
    std::string fen;

    // Empty if there is none. Names are compared in any letter case.
    [[nodiscard]] std::string_view tag(std::string_view name) const;
    void set_tag(std::string_view name, std::string_view value);
};

// The number that stands before game.moves()[index] in a record. The set-up is at move 1.
[[nodiscard]] std::size_t move_number(const Game& game, std::size_t index);

// "12." for White's turn and "12..." for Black's.
[[nodiscard]] std::string move_label(const Game& game, std::size_t index);

}  // namespace merel
