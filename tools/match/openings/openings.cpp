#include "tools/match/openings/openings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/crc.hpp>
#include <cstdlib>

#include "engine/platform/dice.hpp"
#include "engine/rules/symmetry.hpp"
#include "engine/tables/tablebase.hpp"
#include "protocol/notation/notation.hpp"
#include "protocol/session/table_folder.hpp"
#include "tools/cli/inputs.hpp"

namespace merel::match {
namespace {

constexpr int seen_bits = 24;
constexpr int tries_for_one_opening = 20'000;

// Between equal engines, level openings are drawn twice, and won ones are won by each in turn. Pairs tell them apart
// only near the edge between the two.
constexpr std::uint64_t sharpness_nodes = 5000;
constexpr Score least_sharp_lead = 60;
constexpr Score most_sharp_lead = 160;

// A recorded game up to so many plies. The match's rules hold, whatever the record's tags say.
Result<Game> opening_of(const Game& recorded, const Rules& rules, std::optional<int> plies) {
    if (recorded.rules().variant != rules.variant) {
        return Error{fmt::format("the opening is one of {}, and the match is of {}; -variant chooses the game",
                                 title_of(recorded.rules().variant), title_of(rules.variant))};
    }
    Game game{rules, recorded.start()};
    for (const Move move : recorded.moves()) {
        if (game.outcome() || std::ssize(game.moves()) == plies) break;
        if (const auto fault = check_move(game.position(), rules, move)) {
            return Error{fmt::format("{} is illegal under the match's rules: {}", to_text(move), fault->message)};
        }
        game.play(move);
    }
    if (game.outcome()) return Error{"the game is already over there; plies=N takes only the first turns of a game"};
    return game;
}

}  // namespace

OpeningGenerator::OpeningGenerator(const Recipe& recipe, const Rules& rules, std::uint64_t seed,
                                   const client::Interruption* interruption)
    : recipe_(recipe), rules_(rules), interruption_(interruption), random_(seed), seen_(std::size_t{1} << seen_bits) {
    if (recipe.drawn) tables_ = std::make_shared<const Tablebase>(recipe.tables, rules);
}

Game OpeningGenerator::random_opening() {
    Game game{rules_};
    for (int ply = 0; ply < recipe_.plies; ++ply) {
        const MoveList turns = game.legal_moves();
        if (turns.empty()) break;
        // Not uniform_int_distribution, which differs between standard libraries.
        game.play(turns[random_() % turns.size()]);
    }
    return game;
}

bool OpeningGenerator::is_new(const Position& position) {
    auto mark = seen_[canonical(position).key * platform::golden_step >> (64 - seen_bits)];
    const bool was_seen = mark;
    mark = true;
    return !was_seen;
}

bool OpeningGenerator::is_sharp(const Game& game) {
    searcher_.clear();
    // An exact result would not tell how hard it is to keep.
    const Report report = searcher_.run(game, {.nodes = sharpness_nodes}, {.built_in_openings = false});
    const Score lead = std::abs(report.lines.front().score);
    return lead >= least_sharp_lead && lead <= most_sharp_lead;
}

bool OpeningGenerator::is_drawn(const Game& game) const {
    const auto verdict = tables_->probe_verdict(game.current());
    if (!verdict) {
        throw std::runtime_error{fmt::format(
            "drawn openings need solved tables, and '{}' has none that can be read for {} under these rules; run "
            "{}, or name the folder with -tables DIR",
            recipe_.tables.string(), to_text(game.current()), solve_command_for(rules_))};
    }
    return *verdict == Verdict::draw;
}

std::optional<Game> OpeningGenerator::next() {
    for (int tries = 0; tries < tries_for_one_opening; ++tries) {
        if (interruption_ != nullptr) interruption_->sleep({});
        Game game = random_opening();
        if (game.outcome() || !is_new(game.position())) continue;
        if ((!recipe_.drawn || is_drawn(game)) && (!recipe_.sharp || is_sharp(game))) return game;
    }
    return std::nullopt;
}

std::string fingerprint(std::string_view text) {
    boost::crc_optimal<64, 0x42F0E1EBA9EA3693, ~std::uint64_t{0}, ~std::uint64_t{0}, true, true> crc;
    crc.process_bytes(text.data(), text.size());
    return fmt::format("{:016x}", crc.checksum());
}

Openings::Openings(const OpeningSource& source, const ReadOptions& reading, std::uint64_t seed,
                   const client::Interruption* interruption)
    : source_(source), rules_(reading.rules) {
    if (auto& recipe = source_.recipe) {
        recipe->plies = source.plies.value_or(recipe->plies);
        identity_ = fmt::format("{} {} {} {} {}", recipe->plies, recipe->sharp, recipe->drawn, source.start,
                                source.count.value_or(0));
        generator_.emplace(*recipe, rules_, seed, interruption);
        return;
    }
    if (source.file.empty()) {
        listed_.push_back({Game{rules_}.start()});
    } else {
        read_file(reading);
    }
    if (std::mt19937_64 random{seed}; source.shuffled) shuffle_portably(listed_, random);
    std::rotate(listed_.begin(), listed_.begin() + (source.start - 1) % std::ssize(listed_), listed_.end());
    if (source.count && *source.count < std::ssize(listed_)) listed_.resize(*source.count);
    for (const auto& [start, moves] : listed_) identity_ = fingerprint(identity_ + to_text(start) + to_text(moves));
}

void Openings::read_file(const ReadOptions& reading) {
    Inputs inputs{{Source{source_.file}}, reading};
    while (auto input = inputs.next()) {
        Result<Record>& record = input->entry.record;
        // A fault after the cut is never played.
        if (const auto& legal_part = input->entry.before_fault;
            legal_part && source_.plies && std::ssize(legal_part->game.moves()) >= *source_.plies) {
            record = *legal_part;
        }
        const auto opening = record ? opening_of(record->game, rules_, source_.plies) : record.error();
        if (!opening) {
            record = opening.error();
            throw std::runtime_error{std::string{trimmed(input->notes(true))}};
        }
        notices_ += input->notes(false);
        if (const std::string own = to_text(opening->start()); !record->fen.empty() && record->fen != own)
            fens_[own] = record->fen;
        listed_.push_back({opening->start(), opening->moves()});
    }
    notices_ += inputs.last_notices();
}

void Openings::spell_setup(Record& record, FenFormat format) const {
    if (const auto read = fens_.find(to_text(record.game.start())); read != fens_.end()) record.fen = read->second;
    set_fen_format(record, format);
}

void Openings::generate_next() {
    if (!generator_) return;
    std::optional<Game> opening = generator_->next();
    for (std::int64_t made = 1; opening && listed_.empty() && made < source_.start; ++made)
        opening = generator_->next();
    if (opening) listed_.push_back({opening->start(), opening->moves()});
    if (listed_.empty()) throw std::runtime_error{"found no opening of that kind; try more plies"};
    if (!opening || std::ssize(listed_) == source_.count) generator_.reset();
}

void Openings::restore(std::int64_t index, std::span<const Move> game) {
    if (!source_.recipe || std::ssize(game) < source_.recipe->plies) return;
    restored_.try_emplace(index, Opening{Game{rules_}.start(), {game.begin(), game.begin() + source_.recipe->plies}});
}

Game Openings::at(std::int64_t index) {
    const auto restored = restored_.find(index);
    while (restored == restored_.end() && generator_ && std::ssize(listed_) <= index) generate_next();
    const Opening& opening = restored != restored_.end() ? restored->second : listed_[index % std::ssize(listed_)];
    Game game{rules_, opening.start};
    for (const Move move : opening.moves) game.play(move);
    return game;
}

}  // namespace merel::match
