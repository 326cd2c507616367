#include "protocol/explain/puzzle_record.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "protocol/explain/advice.hpp"
#include "protocol/explain/wording.hpp"
#include "protocol/record/pgn_writer.hpp"
#include "protocol/text/unicode.hpp"
#include "protocol/text/words.hpp"

namespace merel {

std::string to_pgn(const PuzzleRecord& written, std::size_t number) {
    const auto& [puzzle, colours, source, explanation] = written;
    Record record{.game = puzzle.game};
    for (const Move move : puzzle.line) record.game.play(move);
    record.set_tag("Event", fmt::format("Puzzle {}", number));
    record.set_tag("Puzzle", name_of(puzzle.goal));
    record.set_tag("Difficulty", difficulty_names[static_cast<std::size_t>(puzzle.difficulty)]);
    record.set_tag("Basis", puzzle.exact ? "exact" : "search");
    if (!source.empty()) record.set_tag("Source", source);
    set_colours(record, colours);
    record.notes[0].comment = task_text(puzzle, colours);
    record.notes[1] = {.comment = explanation, .glyph = 1};
    return to_pgn(record);
}

Result<PuzzleRecord> puzzle_in(const Record& record) {
    const std::string goal = to_lower(record.tag("Puzzle"));
    if (goal != "win" && goal != "draw") {
        return Error{
            R"(a puzzle needs the tag [Puzzle "win"] or [Puzzle "draw"]; merel puzzles makes them from games)"};
    }
    const auto grade = std::ranges::find(difficulty_names, to_lower(record.tag("Difficulty")));
    if (grade == difficulty_names.end()) return Error{"the Difficulty tag must be easy, medium or hard"};
    const Game game{record.game.rules(), record.game.start()};
    if (game.outcome()) return Error{"the game is over in the puzzle's position"};
    if (record.game.moves().empty()) return Error{"the puzzle has no turn, so no solution"};
    PuzzleRecord read{{.game = game,
                       .goal = goal == "win" ? Verdict::win : Verdict::draw,
                       .difficulty = static_cast<Difficulty>(grade - difficulty_names.begin()),
                       .exact = to_lower(record.tag("Basis")) != "search",
                       .line = record.game.moves()},
                      colours_of(record),
                      printable(record.tag("Source"))};
    if (std::string said = comment_after(record, 1); !said.empty()) read.explanation = std::move(said);
    return read;
}

}  // namespace merel
