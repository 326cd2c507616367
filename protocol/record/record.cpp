#include "protocol/record/record.hpp"

#include "protocol/text/words.hpp"

namespace merel {

std::string_view Record::tag(std::string_view name) const {
    for (const Tag& known : tags) {
        if (equals_ignoring_case(known.name, name)) return known.value;
    }
    return {};
}

void Record::set_tag(std::string_view name, std::string_view value) {
    for (Tag& known : tags) {
        if (!equals_ignoring_case(known.name, name)) continue;
        known.value = value;
        return;
    }
    tags.push_back({std::string{name}, std::string{value}});
}

std::size_t move_number(const Game& game, std::size_t index) {
    return (index + index_of(game.start().position.side())) / 2 + 1;
}

std::string move_label(const Game& game, std::size_t index) {
    const bool white = (index + index_of(game.start().position.side())) % 2 == 0;
    return std::to_string(move_number(game, index)) + (white ? "." : "...");
}

}  // namespace merel
