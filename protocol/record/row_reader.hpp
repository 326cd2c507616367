#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "protocol/record/columns.hpp"
#include "protocol/record/game_builder.hpp"

namespace merel {

struct Row {
    const Layout& layout;
    const Cells& cells;
    std::size_t line = 0;
    bool after_gap = false;

    // Empty if there is no such column, or the value is not given.
    [[nodiscard]] std::string_view operator[](std::size_t index) const;
    [[nodiscard]] std::string_view operator[](ColumnRole role) const { return (*this)[layout.first(role)]; }
    // Its cells of turns as move text.
    [[nodiscard]] std::string turns() const;
    [[nodiscard]] std::optional<PositionLine> position() const;
};

// Makes entries of the rows of a table or of JSON.
class RowReader {
public:
    explicit RowReader(EntryQueue& entries) : entries_(entries) {}

    // False if the row holds nothing that its layout reads.
    bool read(const Row& row, const StatedRules& rules);
    // Reports such a row. Until one has been read the file may be foreign, so then they are one fault together.
    void refuse(const Row& row);
    // Says once for each name that the turns under it are not played.
    void note_unread(const std::string& name, std::size_t line);
    void close_game();

private:
    [[nodiscard]] GameBuilder open(const Row& row, const StatedRules& rules);
    void add_to_sheet(const Row& row, const RecordLine& turns, const StatedRules& rules);
    void part_sheet(const Row& row, std::optional<int> number);
    bool goes_on_at(const PositionLine& position, const RecordLine& turns);

    EntryQueue& entries_;
    std::optional<GameBuilder> sheet_;
    std::map<std::string, std::string> keys_;  // the last values of a sheet, by their columns' names
    std::string last_turn_;                    // merel probe --moves repeats it for each choice
    std::set<std::string> noted_;
};

}  // namespace merel
