#pragma once

#include <string>

#include "engine/analysis/hint.hpp"
#include "engine/analysis/puzzle.hpp"
#include "protocol/explain/colours.hpp"

// What a coach says about one turn, in sentences.
namespace merel {

// "White threatens two mills at once with e5, on c5 and e3, and takes a stone with c5xd2". Empty without motifs.
[[nodiscard]] std::string motif_text(const Demonstration& shown, const Colours& colours);
// What the played turn did, what comes of it, and what the best does instead. The finding must have an explanation.
[[nodiscard]] std::string reason_text(const Finding& finding, const Colours& colours);
// The same without giving the best turn away. Empty without an explanation.
[[nodiscard]] std::string refutation_text(const Finding& finding, const Colours& colours);
// What speaks for the hint's turn, which is not named.
[[nodiscard]] std::string hint_reason(const Hint& hint, const Colours& colours);

// "White to move and win."
[[nodiscard]] std::string task_text(const Puzzle& puzzle, const Colours& colours);
// Why the solution is one. For a puzzle from a file, only what its line shows.
[[nodiscard]] std::string solution_text(const Puzzle& puzzle, const Colours& colours);

}  // namespace merel
