#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "engine/rules/game.hpp"

namespace merel::accuracy {

// A position whose exact result is known.
struct Problem {
    Setup setup;
    std::string phase;
    std::vector<Move> good;  // every turn that keeps the result
};

struct Suite {
    std::vector<Problem> problems;
    std::vector<std::string> errors;  // one for each refused row, as in "7: ..." with its line
};

// Tab-separated rows of position, phase, result and good turns. A header may give these columns in another order,
// add others, and leave out all but position and good.
[[nodiscard]] Suite read_suite(std::istream& input, const Rules& rules);

}  // namespace merel::accuracy
