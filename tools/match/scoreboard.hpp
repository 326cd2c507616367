#pragma once

#include <optional>
#include <string>

#include "tools/match/sprt.hpp"
#include "tools/match/standings.hpp"

// Standings as text, in the layout of fastchess or of cutechess-cli. Every line ends with "\n".
namespace merel::match {

struct Scoreboard {
    bool as_cutechess = false;
    Unit unit = Unit::pair;
    std::optional<Sprt> sprt;                   // of the first of two players
    std::string conditions;                     // as in "10+0.1, 1t, 16MB, book.epd"
    std::vector<std::string> fields;            // of the ranking, if the user chose them
    std::map<std::string, std::string> limits;  // by player, for the field TC
    bool lists_outcomes = false;

    // For two players, the first one's result; for more, a ranking.
    [[nodiscard]] std::string ratings(const Standings& standings) const;
    // cutechess-cli's running score of two players; otherwise empty.
    [[nodiscard]] std::string score(const Standings& standings) const;
    // Empty until the SPRT has accepted a hypothesis.
    [[nodiscard]] std::string verdict(const Standings& standings) const;
    // All three, who forfeited how often, and the outcomes if they are wanted.
    [[nodiscard]] std::string summary(const Standings& standings) const;
};

}  // namespace merel::match
