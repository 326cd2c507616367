#pragma once

#include <array>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "protocol/notation/rule_table.hpp"

namespace merel {

// A switch of Sanmill's that stands for a house rule.
struct SanmillSwitch {
    std::string_view name;
    const RuleField* rule;
    std::string_view off;  // the rule's values
    std::string_view on;

    // `what` names it in the error.
    [[nodiscard]] Result<std::string_view> rule_value(std::string_view written, std::string_view what) const;
};

inline constexpr std::array sanmill_switches{SanmillSwitch{"MayRemoveMultiple", &double_mill_rule, "one", "two"},
                                             SanmillSwitch{"MayRemoveFromMillsAlways", &taking_rule, "last", "always"},
                                             SanmillSwitch{"ThreefoldRepetitionRule", &repetitions_rule, "0", "3"}};

// The options with which Sanmill says what game is played. They come one at a time, and only together make a game.
class SanmillRules {
public:
    struct Known {
        std::string_view name;
        std::string_view usual;  // as in Nine Men's Morris
    };
    // The first five choose among Merel's games. Any other makes another game, unless it has its usual value.
    static constexpr std::array<Known, 19> known{{
        {"PiecesCount", "9"},
        {"HasDiagonalLines", "false"},
        {"MayMoveInPlacingPhase", "false"},
        {"RestrictRepeatedMillsFormation", "false"},
        {"BoardFullAction", "0"},
        {"FlyPieceCount", "3"},
        {"PiecesAtLeastCount", "3"},
        {"StalemateAction", "0"},
        {"MillFormationActionInPlacingPhase", "0"},
        {"HasBannedLocations", "false"},
        {"MayOnlyRemoveUnplacedPieceInPlacingPhase", "false"},
        {"OneTimeUseMill", "false"},
        {"IsDefenderMoveFirst", "false"},
        {"IsLoseButNotChangeSideWhenNoWay", "true"},
        {"IsWhiteLoseButNotDrawWhenBoardFull", "true"},
        {"StopPlacingWhenTwoEmptySquares", "false"},
        {"CustodianCaptureEnabled", "false"},
        {"InterventionCaptureEnabled", "false"},
        {"LeapCaptureEnabled", "false"},
    }};
    using Values = std::vector<std::pair<std::string, std::string>>;

    // The names and values of the first five, for the game of these rules.
    [[nodiscard]] static Values of_game(const Rules& rules);

    explicit SanmillRules(const Rules& rules = {}) { choose_game(rules); }

    // These set the first five, or the fifth, and leave the others alone.
    void choose_game(const Rules& rules);
    void choose_full_board(const Rules& rules);
    // False if the name, in any letter case, is not known.
    bool set(std::string_view name, std::string_view value);

    // `rules` with the game that the options make. The error names the option if Merel does not
    // play that game.
    [[nodiscard]] Result<Rules> apply_to(Rules rules) const;
    // That error, if no later option can mend it but the same one again.
    [[nodiscard]] std::optional<Error> check(std::string_view name) const;

private:
    [[nodiscard]] std::string value_of(const Known& option) const;
    [[nodiscard]] bool has(const Known& option, std::string_view wanted) const;

    std::map<std::string_view, std::string> values_;  // by the names above
};

}  // namespace merel
