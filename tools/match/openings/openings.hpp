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

namespace merel::match {

struct Recipe {
    int plies = 6;
    bool sharp = false;  // a short search must find one side clearly ahead, but not yet winning
    bool drawn = false;  // the solved tables must say draw
    std::filesystem::path tables;
};

// Random turns from the start, in an order that the seed fixes. No two end in positions that are alike under symmetry.
class OpeningGenerator {
public:
    // `interruption` may be null.
    OpeningGenerator(const Recipe& recipe, const Rules& rules, std::uint64_t seed,
                     const client::Interruption* interruption = nullptr);

    // None when no new one is to be found. Throws std::runtime_error if a table that it needs is missing.
    [[nodiscard]] std::optional<Game> next();

private:
    [[nodiscard]] Game random_opening();
    [[nodiscard]] bool is_new(const Position& position);
    [[nodiscard]] bool is_sharp(const Game& game);
    [[nodiscard]] bool is_drawn(const Game& game) const;

    Recipe recipe_;
    Rules rules_;
    const client::Interruption* interruption_;
    std::mt19937_64 random_;  // not Dice: a stored match must get the openings that it began with
    // A bit for each hash of a position: memory stays fixed, and a collision only costs a candidate.
    std::vector<bool> seen_;
    Searcher searcher_{1};
    std::shared_ptr<const Tablebase> tables_;
};

// With neither a file nor a recipe, every game is from the start.
struct OpeningSource {
    std::string file;
    std::optional<Recipe> recipe;
    std::optional<int> plies;  // of a file's games, or of generated ones
    bool shuffled = false;
    std::int64_t start = 1;
    std::optional<std::int64_t> count;  // after this many they begin again
};

// The openings of a match, one for each encounter as a rule. They begin again when they run out.
class Openings {
public:
    // The match is played by `reading.rules`. Throws std::runtime_error for a file with an entry that does not fit
    // them.
    Openings(const OpeningSource& source, const ReadOptions& reading, std::uint64_t seed,
             const client::Interruption* interruption = nullptr);

    // Generated openings are made as they are needed.
    [[nodiscard]] Game at(std::int64_t index);
    // Takes a generated opening from a stored game that had it, since another version of Merel may find others sharp.
    void restore(std::int64_t index, std::span<const Move> game);
    // How many there are, once that is known.
    [[nodiscard]] std::optional<std::int64_t> size() const { return generator_ ? source_.count : std::ssize(listed_); }
    // Differs between sources that give different openings, but not with the name of a file.
    [[nodiscard]] const std::string& identity() const { return identity_; }
    // What the reader of the file had to say, as whole lines.
    [[nodiscard]] const std::string& notices() const { return notices_; }
    // Gives a game its FEN tag in this format, or else as the file had it. Any thread may call it.
    void spell_setup(Record& record, FenFormat format) const;

private:
    // Smaller than a Game.
    struct Opening {
        Setup start;
        std::vector<Move> moves;
    };

    void read_file(const ReadOptions& reading);
    void generate_next();

    OpeningSource source_;
    Rules rules_;
    std::string identity_;
    std::vector<Opening> listed_;
    std::map<std::int64_t, Opening> restored_;
    std::map<std::string, std::string> fens_;  // as the file had them, by the set-up in Merel's form
    std::string notices_;
    std::optional<OpeningGenerator> generator_;  // until it has made all
};

// Sixteen hex digits, the same on every machine.
[[nodiscard]] std::string fingerprint(std::string_view text);

}  // namespace merel::match
