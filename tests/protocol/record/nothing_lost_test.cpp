// The reader's one rule: every position and every turn is used, or stands in a comment or an unused column, or is
// reported with its line. Files are put together at random from known entries, so the right answer is known too.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <random>

#include "protocol/notation/foreign_position.hpp"
#include "protocol/record/reader.hpp"
#include "tests/support/fixtures.hpp"

namespace merel {
namespace {

struct PlantedEntry {
    Game game;  // without turns for a position
    bool damaged = false;
    std::size_t first_line = 0;
    std::size_t last_line = 0;
};

class RandomFile {
public:
    explicit RandomFile(std::uint64_t seed) : random_(seed) {
        constexpr std::array parts{&RandomFile::add_plain_positions, &RandomFile::add_games,
                                   &RandomFile::add_table,           &RandomFile::add_table,
                                   &RandomFile::add_score_sheet,     &RandomFile::add_json,
                                   &RandomFile::add_spread_games};
        const auto add_part = parts[below(parts.size())];
        const bool fenced = one_in(4);
        if (fenced) text += "```\n";
        (this->*add_part)();
        if (fenced) text += "```\n";
    }

    std::string text;
    std::vector<PlantedEntry> planted;

private:
    std::size_t below(std::size_t count) { return random_() % count; }
    bool one_in(std::size_t count) { return below(count) == 0; }
    std::string pick(std::initializer_list<std::string> choices) { return choices.begin()[below(choices.size())]; }
    [[nodiscard]] std::size_t lines() const { return std::count(text.begin(), text.end(), '\n'); }

    // What people write beside their entries. Much of it looks like something else.
    std::string label() {
        return pick({"", "one", "Puzzle #3", "#N/A", "Opening [easy]", "Moves quickly lose", "d6", "a, b; c", "1500",
                     "say \"hi\"", "50% won", "two\nlines", "\"",
                     "b4 d2 is better than it looks at first, or so we thought"});
    }

    PlantedEntry draw(bool is_game, bool set_up = false) {
        const Game whole = test::random_game(random_, 8 + static_cast<int>(below(16)));
        const std::size_t start = !is_game ? whole.moves().size() : set_up ? 2 : 0;
        PlantedEntry entry{Game{{}, {whole.history()[start].position}}, one_in(8)};
        for (std::size_t ply = start; ply < whole.moves().size(); ++ply) entry.game.play(whole.moves()[ply]);
        return entry;
    }

    std::string position_of(const PlantedEntry& entry) {
        const Setup& start = entry.game.start();
        if (entry.damaged && entry.game.moves().empty()) return to_text(start).erase(3, 1);
        const bool placing = start.position.our_hand() > 0;
        return pick(
            {to_text(start), to_sanmill_fen(start), placing ? to_gbgp_position(start.position) : to_text(start)});
    }

    std::vector<std::string> turns_of(const PlantedEntry& entry) {
        std::vector<std::string> turns;
        for (const Move move : entry.game.moves()) turns.push_back(to_text(move));
        if (entry.damaged && !turns.empty()) turns[2 + below(turns.size() - 2)] = pick({"h9", "oops"});
        return turns;
    }

    std::string move_text(const PlantedEntry& entry, const std::string& between_moves) {
        const auto turns = turns_of(entry);
        std::string moves;
        for (std::size_t ply = 0; ply < turns.size(); ++ply) {
            moves += ply % 2 == 1 ? " " : fmt::format("{}{}. ", ply == 0 ? "" : between_moves, ply / 2 + 1);
            moves += turns[ply];
        }
        return moves;
    }

    void plant(PlantedEntry entry, const std::string& written) {
        entry.first_line = lines() + 1;
        text += written + "\n";
        entry.last_line = lines();
        planted.push_back(std::move(entry));
    }

    std::string row_of(const std::vector<std::string>& cells, char delimiter) {
        const auto has_quotes = [&](const std::string& cell) {
            return cell.find_first_of(std::string{delimiter} + "\"\n") != std::string::npos;
        };
        // A ditto mark typed by hand is not escaped.
        const bool by_hand = std::count_if(cells.begin(), cells.end(), has_quotes) == 1 &&
                             std::count(cells.begin(), cells.end(), "\"") == 1;
        std::string row;
        for (std::string cell : cells) {
            if (delimiter == '|') {
                boost::replace_all(cell, "\n", "<br>");
            } else if (!by_hand && (has_quotes(cell) || one_in(10))) {
                cell = '"' + boost::replace_all_copy(cell, "\"", "\"\"") + '"';
            }
            row += cell + delimiter;
        }
        return delimiter == '|' ? '|' + row : row.substr(0, row.size() - 1);
    }

    void add_header(const std::vector<std::string>& names, char delimiter) {
        if (one_in(3)) text += "Club night" + std::string(delimiter == '|' ? 0 : below(names.size()), delimiter) + "\n";
        text += row_of(names, delimiter) + (delimiter == '|' ? "\n|---|---|\n" : "\n");
    }

    void add_plain_positions() {
        for (std::size_t count = 1 + below(3); count > 0; --count) {
            const PlantedEntry entry = draw(false);
            if (one_in(4)) text += "# " + to_text(Setup{}) + "\n";
            plant(entry, pick({"", "Puzzle #1: ", "position fen ", "[hard] "}) + position_of(entry) +
                             pick({"", " # d6", " {a, b}"}));
        }
    }

    void add_games() {
        for (std::size_t count = 1 + below(2); count > 0; --count) {
            const PlantedEntry entry = draw(true);
            plant(entry, pick({"", "[Event \"a, b\"]\n\n"}) + move_text(entry, pick({" ", "\n", " {g7, g4}\n", ", "})) +
                             pick({"", " *"}));
        }
    }

    void add_table() {
        const char delimiter = "\t|;,"[below(4)];
        const bool has_games = one_in(2);
        const bool has_positions = !has_games || one_in(2);
        const bool headed = has_games || one_in(2);
        std::vector<std::string> names{"name", "note"};
        if (has_games) names.emplace_back("moves");
        if (has_positions) names.push_back(pick({"position", "FEN"}));
        std::shuffle(names.begin(), names.end(), random_);
        if (headed) add_header(names, delimiter);
        for (std::size_t count = 1 + below(4); count > 0; --count) {
            const PlantedEntry entry = draw(has_games, has_positions);
            std::vector<std::string> cells;
            for (const std::string& name : names) {
                const bool is_label = name == "name" || name == "note";
                cells.push_back(is_label ? label() : name == "moves" ? move_text(entry, " ") : position_of(entry));
            }
            // Nothing but a header tells these from a remark and from a line of text.
            if (!headed && (cells[0].empty() || cells[0].find('\n') != std::string::npos)) cells[0] = "first";
            plant(entry, row_of(cells, delimiter));
        }
    }

    void add_score_sheet() {
        const char delimiter = "\t|;,"[below(4)];
        add_header({"Move", "White", "Black", "Note"}, delimiter);
        const PlantedEntry entry = draw(true);
        auto turns = turns_of(entry);
        turns.resize((turns.size() + 1) / 2 * 2);
        std::string rows;
        for (std::size_t ply = 0; ply < turns.size(); ply += 2) {
            rows += (ply == 0 ? "" : "\n") +
                    row_of({std::to_string(ply / 2 + 1), turns[ply], turns[ply + 1], label()}, delimiter);
        }
        plant(entry, rows);
    }

    void add_spread_games() {
        const char delimiter = "\t|;,"[below(4)];
        std::vector<std::string> names{"group"};
        while (names.size() <= 24) names.push_back(fmt::format("m{}", names.size()));
        add_header(names, delimiter);
        for (std::size_t count = 1 + below(3); count > 0; --count) {
            const PlantedEntry entry = draw(true);
            auto cells = turns_of(entry);
            // An empty cell is damage too, unless it is the last.
            if (one_in(2)) std::replace(cells.begin(), cells.end() - 1, std::string{"oops"}, std::string{});
            cells.insert(cells.begin(), pick({"A1", "7", "first"}));
            cells.resize(names.size());
            plant(entry, row_of(cells, delimiter));
        }
    }

    void add_json() {
        const std::string opening = pick({"", "", "[", "{\n\"items\": ["});
        const std::string between = opening.empty() ? ", " : pick({", ", ",\n  "});
        if (!opening.empty()) text += opening + "\n";
        for (std::size_t count = 1 + below(3); count > 0; --count) {
            const bool is_game = one_in(2);
            const PlantedEntry entry = draw(is_game, one_in(2));
            std::string object =
                fmt::format(R"({{"id": "d6"{}"fen": "{}"{}"pv": ["a1"])", between, position_of(entry), between);
            if (is_game)
                object += fmt::format(R"({}"{}": ["{}"])", between, pick({"moves", "history"}),
                                      fmt::join(turns_of(entry), R"(", ")"));
            const bool cut = opening.empty() && entry.damaged && one_in(2);
            plant(entry, cut ? object.substr(0, 25) : object + (opening.empty() || count == 1 ? "}" : "},"));
        }
        if (!opening.empty()) text += opening == "[" ? "]\n" : "]}\n";
    }

    std::mt19937_64 random_;
};

TEST(RecordProperty, EveryEntryIsUsedOrReportedWithItsLine) {
    for (std::uint64_t seed = 0; seed < 600; ++seed) {
        const RandomFile file{seed};
        SCOPED_TRACE(fmt::format("seed {}:\n{}", seed, file.text));
        const auto entries = read_entries(file.text);
        ASSERT_EQ(entries.size(), file.planted.size());
        for (std::size_t index = 0; index < entries.size(); ++index) {
            const Entry& entry = entries[index];
            const PlantedEntry& planted = file.planted[index];
            ASSERT_GE(entry.line, planted.first_line);
            ASSERT_LE(entry.line, planted.last_line);
            ASSERT_EQ(!entry.record, planted.damaged)
                << "line " << entry.line << (entry.record ? "" : entry.record.error().message);
            if (entry.record) {
                ASSERT_EQ(entry.record->game.start(), planted.game.start()) << "line " << entry.line;
                ASSERT_EQ(entry.record->game.moves(), planted.game.moves()) << "line " << entry.line;
            }
        }
    }
}

}  // namespace
}  // namespace merel
