#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "protocol/record/list_reader.hpp"
#include "protocol/record/rows/cell.hpp"

namespace merel {

// Reads rows that each hold a move or a turn of a game. The first row shows which columns hold the turns.
class ScoreSheet {
public:
    ScoreSheet(EntryQueue& entries, GameSplitter& games, ListReader& lists)
        : entries_(entries), games_(games), lists_(lists) {}

    // False if the row has nothing of a game.
    bool read(const Row& written);
    void reset() { first_.reset(); }
    [[nodiscard]] bool is_open() const { return first_.has_value(); }

private:
    void choose_columns(const Row& row);
    [[nodiscard]] bool is_turn_column(std::size_t index, const Row& row) const;
    [[nodiscard]] std::optional<RecordToken> number_of(const Row& row) const;
    [[nodiscard]] std::optional<std::string> check_columns(const Row& row, bool new_game);
    void part_at_new_label(const Row& row);
    void add_cells(const Row& row, RecordLine& line) const;

    EntryQueue& entries_;
    GameSplitter& games_;
    ListReader& lists_;
    std::optional<Row> first_;
    ColumnRole turn_role_ = ColumnRole::unknown;  // unless names show the columns of turns
    std::vector<std::size_t> turn_columns_;
    std::optional<std::size_t> number_column_;
    std::optional<std::size_t> last_column_;  // of the last turn
    std::string game_name_;
    std::map<std::size_t, std::string> labels_;  // the last in each column
};

}  // namespace merel
