#pragma once

#include <array>
#include <map>
#include <string>

#include "tools/analyse/review.hpp"

namespace merel::analyse {

// The front of a page with several entries: each player's totals, and a link to each entry.
class PageIndex {
public:
    void add(const Review& review);
    [[nodiscard]] std::size_t size() const { return games_ + positions_; }
    [[nodiscard]] std::string markup() const;

private:
    struct Totals {
        std::size_t games = 0;
        std::size_t won = 0;
        std::size_t drawn = 0;
        std::size_t lost = 0;
        std::array<std::size_t, 4> turns{};  // by Judgement
    };

    std::map<std::string, Totals> players_;
    std::string rows_;
    std::size_t games_ = 0;
    std::size_t positions_ = 0;
    bool has_estimates_ = false;
};

// "Anna – Ben", or "A position".
[[nodiscard]] std::string entry_title(const Review& review);

}  // namespace merel::analyse
