#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "protocol/notation/sanmill_rules.hpp"
#include "protocol/record/reader.hpp"

namespace merel {

// The "Name = value" lines that Sanmill's feedback puts above a game, and a script's options that choose the game.
class SanmillSettings {
public:
    explicit SanmillSettings(const Rules& rules) : given_(rules), rules_(rules), game_(rules) {}

    // False if the line is no setting. A setting that follows no other starts afresh from the given rules.
    bool read(std::string_view text, std::size_t line);
    void end_block() { in_block_ = false; }

    [[nodiscard]] const Rules& rules() const { return rules_; }
    // The first setting that makes a game which Merel does not play.
    [[nodiscard]] const std::optional<Notice>& refusal() const { return refusal_ ? refusal_ : no_game_; }
    // The first rule of a block that nothing has followed yet; else 0.
    [[nodiscard]] std::size_t waiting_line() const { return in_block_ ? first_rule_line_ : 0; }

private:
    [[nodiscard]] std::optional<Error> apply(std::string_view name, std::string_view value, std::size_t line);

    Rules given_;
    Rules rules_;
    SanmillRules game_;
    std::optional<Notice> refusal_;
    std::optional<Notice> no_game_;  // which later settings may mend
    std::size_t first_rule_line_ = 0;
    bool in_block_ = false;
};

}  // namespace merel
