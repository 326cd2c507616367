#pragma once

#include <filesystem>
#include <mutex>

#include "engine/searcher.hpp"
#include "engine/tables/tablebase.hpp"
#include "tools/analyse/review.hpp"

namespace merel::analyse {

// How much of a record's past bears on one of its positions.
struct PositionRef {
    std::size_t index = 0;  // of the position in the game's history
    std::size_t first = 0;  // the earliest position that could still be repeated
    int first_clock = 0;
    bool past_draw = false;
    Move played;  // the turn to judge, or none
};

// One for each finding that the entry needs. Where a record runs past a draw, both counts for a draw start again.
[[nodiscard]] std::vector<PositionRef> positions_to_analyse(const Review& review);

// The tables of one folder for whichever rules the records name. Any thread may use it.
class TableCache {
public:
    explicit TableCache(std::filesystem::path folder) : folder_(std::move(folder)) {}

    // Null without a folder.
    [[nodiscard]] std::shared_ptr<const Tablebase> tables_for(const Rules& rules);
    // In words, each once.
    [[nodiscard]] std::vector<std::string> take_problems();

private:
    void collect_problems();

    std::filesystem::path folder_;
    std::mutex mutex_;
    std::vector<std::shared_ptr<const Tablebase>> open_;
    std::vector<std::string> problems_;
    std::size_t problems_taken_ = 0;
};

// What to find out beyond the best turn and the played one.
struct Detail {
    int lines = 0;                 // for Finding::lines
    bool choices = false;          // for Finding::choices
    bool confirms_faults = false;  // search again, with more nodes than the limit, before a turn is called a fault
};

// One thread's searcher. A finding depends on its position alone, never on those before it.
class PositionAnalyser {
public:
    PositionAnalyser(Limits limits, std::size_t hash_mb, TableCache& tables, const Detail& detail = {})
        : limits_(std::move(limits)), detail_(detail), searcher_(hash_mb), tables_(tables) {}

    [[nodiscard]] Finding analyse(const Game& whole, const PositionRef& place);
    // The game's last position, and the legal turn `played` there, if any. The best is sought among `allowed`, unless
    // that is empty.
    [[nodiscard]] Finding analyse(const Game& game, Move played = {}, std::vector<Move> allowed = {});

    // Why one turn from the game's position is worse than another.
    [[nodiscard]] Explanation explain(const Game& game, const Line& best, const Line& played);
    // What the player to move gains with this line.
    [[nodiscard]] Demonstration demonstrate(const Game& game, const Line& line);

private:
    [[nodiscard]] Report search(const Game& game, const Limits& limits, int lines = 1);
    void compare(Finding& finding, const Game& game, Move played, const Limits& limits);
    void rate_choices(Finding& finding, const Game& game);
    [[nodiscard]] Demonstration follow(const Game& game, const Line& line, std::size_t skipped, Side gainer);

    Limits limits_;
    Detail detail_;
    Searcher searcher_;
    TableCache& tables_;
};

}  // namespace merel::analyse
