#pragma once

#include <filesystem>
#include <ostream>
#include <random>
#include <string>
#include <vector>

#include "protocol/notation/notation.hpp"

namespace merel {

void PrintTo(const Move& move, std::ostream* out);
void PrintTo(const Position& position, std::ostream* out);

namespace test {

inline constexpr Rules lasker_rules{.variant = Variant::lasker};
inline constexpr Rules twelve_rules{.variant = Variant::twelve};
inline constexpr Rules drawing_twelve_rules{.variant = Variant::twelve, .full_board_draws = true};
inline constexpr Rules morabaraba_rules{.variant = Variant::morabaraba};
// White's d6 can run between two mills, from b6-d6-f6 to c5-d5-e5. Black's stones are too far off to get between.
inline constexpr std::string_view running_mill = "....B.B./WWW..BB./W.W.B... w 0 0 0";
// White's f6 closes two lines at once. Of Black's stones, only e3 is in no mill.
inline constexpr std::string_view double_mill = "....BBB./WW.WW.../....B... w 5 5 0";
// Black's last stone, on c4, closes no mill and fills the board.
inline constexpr std::string_view all_but_full = "WBWBWBWB/BWBWBWBW/WBWBWBW. b 0 1 23";

[[nodiscard]] std::filesystem::path merel_program();
[[nodiscard]] std::filesystem::path data_file(const std::string& name);
[[nodiscard]] std::string read_file(const std::filesystem::path& path);
void write_file(const std::filesystem::path& path, std::string_view bytes);

// The rows of a tab-separated file in tests/data, without the header.
[[nodiscard]] std::vector<std::vector<std::string>> read_table(const std::string& name);

// Throws unless the position and the turns are legal. An empty position is the start.
[[nodiscard]] Game game_from(std::string_view position, std::string_view moves = "", const Rules& rules = {});

// Up to `plies` random turns from the start; fewer if the game ends.
[[nodiscard]] Game random_game(std::mt19937_64& random, int plies, const Rules& rules = {});

// A new empty folder, removed with its contents.
class TemporaryFolder {
public:
    TemporaryFolder();
    ~TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

}  // namespace test
}  // namespace merel
