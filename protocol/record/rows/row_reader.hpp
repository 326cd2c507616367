#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "protocol/record/rows/score_sheet.hpp"

namespace merel {

// Makes entries of the rows of a table or of JSON. A row is a position, a game, a turn as `merel analyse` writes it,
// a row of a score sheet, or a bad entry.
class RowReader {
public:
    RowReader(EntryQueue& entries, GameSplitter& games, ListReader& lists)
        : entries_(entries), games_(games), sheet_(entries, games, lists) {}

    void start_table();
    void read(const Row& row);
    // Refuses a row that could not be split into cells.
    void refuse(std::size_t line, std::string message);
    // Nothing but the next row may carry on a game of Merel's own rows.
    void end_played_game();
    void end_game();
    [[nodiscard]] bool in_score_sheet() const { return sheet_.is_open(); }

private:
    [[nodiscard]] Variant variant_of(const Row& row) const;
    bool read_played_turn(const Row& row);
    bool read_positions(const Row& row);
    void add_positions(const Row& row, const Cell& cell);
    [[nodiscard]] bool lacks_position(const Row& row) const;
    void note_unread(const Row& row, const Cell* read, const PositionLine* position = nullptr);
    bool read_games(const Row& row);
    [[nodiscard]] std::vector<RecordLine> games_in(const Row& row);
    void add_game(const Row& row, RecordLine turns, const PositionLine* start);
    void refuse_empty_row(const Row& row);

    EntryQueue& entries_;
    GameSplitter& games_;
    ScoreSheet sheet_;
    bool game_a_row_ = false;
    std::optional<Row> position_row_;  // the table's last row that was a position
    std::set<std::string> noted_columns_;
    std::optional<std::string> played_entry_;  // the name of the open game of Merel's own rows
};

}  // namespace merel
