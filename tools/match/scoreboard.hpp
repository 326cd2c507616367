#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/text/result.hpp"
#include "tools/match/rating.hpp"
#include "tools/match/standings.hpp"

// Standings as text, in the layout of fastchess or of cutechess-cli. Every line ends with "\n".
namespace merel::match {

struct Scoreboard {
    bool as_cutechess = false;
    Unit unit = Unit::pair;
    std::optional<Sprt> sprt;         // of the first of two players
    std::string conditions;           // as in "10+0.1, 1t, 16MB, book.epd"
    std::vector<std::string> fields;  // of the ranking, if the user chose them
    bool lists_outcomes = false;

    // For two players, the first one's result; for more, a ranking.
    [[nodiscard]] std::string ratings(const Standings& standings) const;
    // cutechess-cli's running score of two players; otherwise empty.
    [[nodiscard]] std::string score(const Standings& standings) const;
    // 0 or 1; none until an SPRT has decided.
    [[nodiscard]] std::optional<int> accepted_hypothesis(const Standings& standings) const;
    // The score, the ratings, the SPRT's verdict, who forfeited how often, and the outcomes if they are wanted.
    [[nodiscard]] std::string summary(const Standings& standings) const;
};

// The columns of cutechess-cli's ranking, from the name of a format, or from fields with commas between them.
[[nodiscard]] Result<std::vector<std::string>> read_result_format(const std::string& format);
[[nodiscard]] std::string describe_result_formats();

// How the games ended, for each player.
[[nodiscard]] std::string outcome_list(const std::vector<Standing>& players);

}  // namespace merel::match
