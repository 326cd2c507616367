#pragma once

#include <deque>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "engine/platform/dice.hpp"
#include "engine/searcher.hpp"
#include "protocol/client/platform/interruption.hpp"
#include "protocol/record/tags.hpp"

namespace merel::match {

// A recorded game up to so many plies. The match's rules hold, whatever the record's tags say.
[[nodiscard]] Result<Game> opening_of(const Game& recorded, const Rules& rules, std::optional<int> plies);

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
    std::mt19937_64 random_;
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
    // Throws std::runtime_error for a file with any entry that cannot be played from.
    Openings(const OpeningSource& source, const Rules& rules, std::uint64_t seed,
             const client::Interruption* interruption = nullptr);

    // Generated openings are made as they are needed and not kept, so `index` must stay among the last `reach`.
    [[nodiscard]] const Game& at(std::int64_t index);
    void set_reach(std::int64_t reach) { reach_ = reach; }
    // How many there are, once that is known.
    [[nodiscard]] std::optional<std::int64_t> size() const { return size_; }
    // Differs between sources that give different openings, but not with the name of a file.
    [[nodiscard]] const std::string& identity() const { return identity_; }
    // What the reader of the file had to say, each with its line.
    [[nodiscard]] const std::vector<std::string>& notices() const { return notices_; }
    // Gives a game its FEN tag in this format, or else as the file had it. Any thread may call it.
    void spell_setup(Record& record, FenFormat format) const;

private:
    void read_file();
    void generate_next();

    OpeningSource source_;
    Rules rules_;
    std::uint64_t seed_;
    const client::Interruption* interruption_;
    std::string identity_;
    std::optional<std::int64_t> size_;
    std::vector<Game> listed_;
    std::map<std::string, std::string> fens_;  // as the file had them, by the set-up in Merel's form
    std::vector<std::string> notices_;

    std::optional<OpeningGenerator> generator_;
    std::deque<Game> generated_;
    std::int64_t reach_ = 1;
    std::int64_t made_ = 0;  // by this generator
    std::int64_t index_ = -1;
};

// Sixteen hex digits, the same on every machine.
[[nodiscard]] std::string fingerprint(std::string_view text);

}  // namespace merel::match
