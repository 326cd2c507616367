#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <random>
#include <span>
#include <string>
#include <vector>

#include "engine/searcher.hpp"
#include "protocol/client/platform/interruption.hpp"
#include "protocol/record/read_options.hpp"
#include "protocol/record/tags.hpp"
#include "tools/cli/console.hpp"

namespace merel::match {

inline constexpr int usual_opening_plies = 6;

// With neither a file nor `generated`, every game is from the start.
struct OpeningSource {
    std::string file;
    // Random turns from the start, in an order that the seed fixes. No two end in positions that are alike under
    // symmetry.
    bool generated = false;
    bool sharp = false;  // a short search must find one side clearly ahead, but not yet winning
    bool drawn = false;  // the solved tables must say draw
    std::filesystem::path tables;
    std::optional<int> plies;
    bool shuffled = false;
    std::int64_t start = 1;
    std::optional<std::int64_t> count;  // after this many they begin again
};

// The openings of a match, one for each encounter as a rule. They begin again when they run out.
class Openings {
public:
    // The match is played by `reading.rules`. Throws std::runtime_error for a file that does not fit them.
    Openings(OpeningSource source, const ReadOptions& reading, std::uint64_t seed, Console& console,
             const client::Interruption& interruption);

    // Generated openings are made as they are needed.
    [[nodiscard]] Game at(std::int64_t index);
    // Takes a generated opening from a stored game that had it, since another version of Merel may find others sharp.
    void restore(std::int64_t index, std::span<const Move> game);
    // How many there are, once that is known.
    [[nodiscard]] std::optional<std::int64_t> size() const {
        return can_generate_ ? source_.count : std::ssize(listed_);
    }
    // Differs between sources that give different openings, but not with the name of a file.
    [[nodiscard]] const std::string& identity() const { return identity_; }
    // Gives a game its FEN tag in this format, or else as the file had it. Any thread may call it.
    void spell_setup(Record& record, FenFormat format) const;

private:
    // Smaller than a Game.
    struct Opening {
        Setup start;
        std::vector<Move> moves;
    };

    void read_file(const ReadOptions& reading, Console& console);
    // None when no new one is to be found.
    [[nodiscard]] std::optional<Game> generate();
    [[nodiscard]] bool is_sharp(const Game& game);
    [[nodiscard]] bool is_drawn(const Game& game) const;

    OpeningSource source_;
    Rules rules_;
    const client::Interruption& interruption_;
    std::string identity_;
    std::vector<Opening> listed_;
    std::map<std::int64_t, Opening> restored_;
    std::map<std::string, std::string> fens_;  // as the file had them, by the set-up in Merel's form

    bool can_generate_;       // until all are made
    std::mt19937_64 random_;  // not Dice: a stored match must get the openings that it began with
    // A bit for each hash of a position: memory stays fixed, and a collision only costs a candidate.
    std::vector<bool> seen_;
    Searcher searcher_{1};
    std::shared_ptr<const Tablebase> tables_;
};

// Sixteen hex digits, the same on every machine.
[[nodiscard]] std::string fingerprint(std::string_view text);

}  // namespace merel::match
