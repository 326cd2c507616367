#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "protocol/record/reader.hpp"

namespace merel {

// Whether a spreadsheet or a script would write this for a value that is not given, as NaN or #N/A.
[[nodiscard]] bool is_missing_value(std::string_view text);
// The digits of a whole number that is written as 100.0 or 1E+02; any other text as it is.
[[nodiscard]] std::string plain_number(std::string_view text);

// The rules of a record, from its tags, columns or settings in any order. What it states comes first, then what the
// user has chosen, then what it implies by coming from Sanmill.
class StatedRules {
public:
    explicit StatedRules(const ReadOptions& options) : rules_(options.rules), chosen_(options.chosen) {}

    // Whether Merel or Sanmill has a rule of this name, in any letter case and with any punctuation.
    [[nodiscard]] static bool is_rule(std::string_view name);
    // Under a name such as "game", only the value tells.
    [[nodiscard]] static bool names_game(std::string_view name, std::string_view value);
    // False if that is no rule's name.
    bool state(std::string_view name, std::string_view written, std::size_t line);
    void imply_sanmill() { from_sanmill_ = true; }
    // Only the first fault counts.
    void refuse(std::size_t line, std::string message);

    // Sanmill's options make a game only together, so call this after the last of them.
    void settle();
    [[nodiscard]] Rules rules() const;
    // Merel 1.1 played on in a record of Morabaraba as in Twelve Men's Morris, and wrote that game's FullBoard.
    [[nodiscard]] bool may_ignore_bans() const;
    // The first rule that Merel does not play, or that the record leaves open.
    [[nodiscard]] std::optional<Notice> fault() const;
    // The record's own name for its game, if it has one.
    [[nodiscard]] const std::string& variant_name() const { return variant_name_; }

private:
    void set(const RuleField& rule, std::string_view name, std::string_view value, std::size_t line);
    // Only Merel has this rule.
    [[nodiscard]] bool is_from_merel() const { return stated_.contains(placements_rule); }

    Rules rules_;
    RuleSet chosen_;  // by the user or by the record
    RuleSet stated_;  // by the record
    std::string variant_name_;
    std::map<std::string_view, std::string> sanmill_options_;  // that are yet to be settled
    std::size_t sanmill_line_ = 0;
    std::size_t custom_line_ = 0;
    bool from_sanmill_ = false;
    bool has_full_board_tag_ = false;
    std::optional<Notice> fault_;
};

}  // namespace merel
