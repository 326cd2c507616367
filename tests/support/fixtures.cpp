#include "tests/support/fixtures.hpp"

#include <fstream>
#include <sstream>

namespace merel {

void PrintTo(const Move& move, std::ostream* out) { *out << to_text(move); }
void PrintTo(const Position& position, std::ostream* out) { *out << to_text(Setup{position}); }

namespace test {

std::filesystem::path merel_program() { return MEREL_PROGRAM; }

std::filesystem::path data_file(const std::string& name) { return std::filesystem::path{MEREL_TEST_DATA} / name; }

std::string read_file(const std::filesystem::path& path) {
    std::ifstream file{path, std::ios::binary};
    if (!file) throw std::runtime_error{"cannot read " + path.string()};
    std::ostringstream bytes;
    bytes << file.rdbuf();
    return bytes.str();
}

void write_file(const std::filesystem::path& path, std::string_view bytes) {
    std::ofstream file{path, std::ios::binary};
    if (!(file << bytes << std::flush)) throw std::runtime_error{"cannot write " + path.string()};
}

std::vector<std::vector<std::string>> read_table(const std::string& name) {
    std::istringstream lines{read_file(data_file(name))};
    std::vector<std::vector<std::string>> rows;
    std::string line;
    std::getline(lines, line);
    while (std::getline(lines, line)) {
        std::istringstream cells{line + '\t'};
        auto& row = rows.emplace_back();
        for (std::string cell; std::getline(cells, cell, '\t');) row.push_back(cell);
    }
    if (rows.empty()) throw std::runtime_error{name + " has no rows"};
    return rows;
}

Game game_from(std::string_view position, std::string_view moves, const Rules& rules) {
    const auto setup =
        position.empty() ? Result<Setup>{Setup{start_of(rules.variant)}} : parse_setup(position, rules.variant);
    if (!setup) throw std::invalid_argument{setup.error().message};
    Game game{rules, *setup};
    const auto all_words = split_words(moves);
    for (Words words = all_words; !words.empty();) {
        const auto move = take_legal_move(words, game.position(), rules);
        if (!move) throw std::invalid_argument{move.error().message};
        game.play(*move);
    }
    return game;
}

Game random_game(std::mt19937_64& random, int plies, const Rules& rules) {
    Game game{rules};
    for (int ply = 0; ply < plies; ++ply) {
        const MoveList moves = game.legal_moves();
        if (moves.empty()) break;
        game.play(moves[random() % moves.size()]);
    }
    return game;
}

TemporaryFolder::TemporaryFolder() {
    do {
        path_ = std::filesystem::temp_directory_path() / ("merel-test-" + std::to_string(std::random_device{}()));
    } while (!std::filesystem::create_directory(path_));
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

}  // namespace test
}  // namespace merel
