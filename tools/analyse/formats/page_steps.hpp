#pragma once

#include <string>
#include <unordered_map>

#include "tools/analyse/formats/drawing.hpp"

namespace merel::analyse {

// A page shows thousands of boards, made of far fewer shapes. It holds each shape once, and a board lists their
// numbers.
class ShapeList {
public:
    // Like "0 1 17".
    [[nodiscard]] std::string numbers_of(const Shapes& shapes);
    // In the order of their numbers.
    [[nodiscard]] const std::string& markup() const { return markup_; }

private:
    std::unordered_map<std::string, std::size_t> numbers_;
    std::string markup_;
};

// Nothing if the text is empty.
[[nodiscard]] std::string element(std::string_view tag, std::string_view css_class, std::string_view text);

// A <template> for the first position, and one for the position after each turn.
[[nodiscard]] std::string page_steps(const Review& review, ShapeList& shapes);
// Whether the turn was the only one to keep the result.
[[nodiscard]] bool found_only_move(const Finding& turn);

}  // namespace merel::analyse
