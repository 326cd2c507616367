#include "tools/puzzles/puzzle_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "protocol/record/pgn_writer.hpp"
#include "protocol/text/unicode.hpp"
#include "protocol/text/words.hpp"
#include "tools/analyse/formats/wording.hpp"
#include "tools/cli/files.hpp"

namespace merel::puzzles {
namespace {

Record puzzle_record(const Puzzle& puzzle, std::size_t number) {
    Record record{.game = puzzle.game};
    for (const Move move : puzzle.line) record.game.play(move);
    record.set_tag("Event", fmt::format("Puzzle {}", number));
    record.set_tag("Puzzle", analyse::name_of(puzzle.goal));
    record.set_tag("Difficulty", difficulty_names[static_cast<std::size_t>(puzzle.difficulty)]);
    record.set_tag("Basis", puzzle.exact ? "exact" : "search");
    if (!puzzle.source.empty()) record.set_tag("Source", puzzle.source);
    record.notes[0].comment = task_text(puzzle, {});
    record.notes[1] = {.comment = solution_text(puzzle, {}), .glyph = 1};
    return record;
}

Result<Puzzle> puzzle_in(const Record& record) {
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
    return Puzzle{.game = game,
                  .goal = goal == "win" ? Verdict::win : Verdict::draw,
                  .difficulty = static_cast<Difficulty>(grade - difficulty_names.begin()),
                  .exact = to_lower(record.tag("Basis")) != "search",
                  .line = record.game.moves(),
                  .source = printable(record.tag("Source"))};
}

}  // namespace

std::string to_puzzle_file(const std::vector<Puzzle>& puzzles) {
    std::string text;
    for (std::size_t index = 0; index < puzzles.size(); ++index)
        text += to_pgn(puzzle_record(puzzles[index], index + 1));
    return text;
}

bool is_puzzle_file(const std::filesystem::path& path) {
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) return false;
    std::ifstream file{path, std::ios::binary};
    const std::optional<Entry> first = file ? RecordReader{file}.next() : std::nullopt;
    return first && first->record && !first->record->tag("Puzzle").empty();
}

Result<std::vector<Puzzle>> read_puzzle_file(const std::filesystem::path& path, const Rules& rules,
                                             std::vector<std::string>& notices) {
    const std::string name = printable(path.string());
    std::ifstream file = open_to_read(path.string());
    RecordReader reader{file, rules};
    std::vector<Puzzle> puzzles;
    while (const std::optional<Entry> entry = next_entry(reader, name, notices)) {
        Result<Puzzle> puzzle = entry->record ? puzzle_in(*entry->record) : entry->record.error();
        if (!puzzle) return Error{fmt::format("{}, line {}: {}", name, entry->line, puzzle.error().message)};
        puzzles.push_back(std::move(*puzzle));
    }
    if (puzzles.empty()) return Error{"there is no puzzle in " + name};
    return puzzles;
}

}  // namespace merel::puzzles
