#include "tools/match/openings.hpp"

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

bool Openings::is_sharp(const Game& game) {
    searcher_.clear();
    // An exact result would not tell how hard it is to keep.
    const Report report = searcher_.run(game, {.nodes = sharpness_nodes}, {.built_in_openings = false});
    const Score lead = std::abs(report.lines.front().score);
    return lead >= least_sharp_lead && lead <= most_sharp_lead;
}

bool Openings::is_drawn(const Game& game) const {
    const auto verdict = tables_->probe_verdict(game.current());
    if (!verdict) {
        throw std::runtime_error{fmt::format(
            "drawn openings need solved tables, and '{}' has none that can be read for {} under these rules; run "
            "{}, or name the folder with -tables DIR",
            source_.tables.string(), to_text(game.current()), solve_command_for(rules_))};
    }
    return *verdict == Verdict::draw;
}

std::optional<Game> Openings::generate() {
    for (int tries = 0; tries < tries_for_one_opening; ++tries) {
        interruption_.sleep({});
        Game game{rules_};
        while (std::ssize(game.moves()) < source_.plies && !game.outcome()) {
            const MoveList turns = game.legal_moves();
            // Not uniform_int_distribution, which differs between standard libraries.
            game.play(turns[random_() % turns.size()]);
        }
        auto is_seen = seen_[canonical(game.position()).key * platform::golden_step >> (64 - seen_bits)];
        if (game.outcome() || is_seen) continue;
        is_seen = true;
        if ((!source_.drawn || is_drawn(game)) && (!source_.sharp || is_sharp(game))) return game;
    }
    return std::nullopt;
}

std::string fingerprint(std::string_view text) {
    boost::crc_optimal<64, 0x42F0E1EBA9EA3693, ~std::uint64_t{0}, ~std::uint64_t{0}, true, true> crc;
    crc.process_bytes(text.data(), text.size());
    return fmt::format("{:016x}", crc.checksum());
}

Openings::Openings(OpeningSource source, const ReadOptions& reading, std::uint64_t seed, Console& console,
                   const client::Interruption& interruption)
    : source_(std::move(source)),
      rules_(reading.rules),
      interruption_(interruption),
      can_generate_(source_.generated),
      random_(seed) {
    if (source_.generated) {
        source_.plies = source_.plies.value_or(usual_opening_plies);
        identity_ = fmt::format("{} {} {} {} {}", *source_.plies, source_.sharp, source_.drawn, source_.start,
                                source_.count.value_or(0));
        seen_.resize(std::size_t{1} << seen_bits);
        if (source_.drawn) tables_ = std::make_shared<const Tablebase>(source_.tables, rules_);
        return;
    }
    if (source_.file.empty()) {
        listed_.push_back({Game{rules_}.start()});
    } else {
        read_file(reading, console);
    }
    if (source_.shuffled) shuffle_portably(listed_, random_);
    std::rotate(listed_.begin(), listed_.begin() + (source_.start - 1) % std::ssize(listed_), listed_.end());
    if (source_.count && *source_.count < std::ssize(listed_)) listed_.resize(*source_.count);
    for (const auto& [start, moves] : listed_) identity_ = fingerprint(identity_ + to_text(start) + to_text(moves));
}

void Openings::read_file(const ReadOptions& reading, Console& console) {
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
        console.note(input->notes(false));
        if (const std::string own = to_text(opening->start()); !record->fen.empty() && record->fen != own)
            fens_[own] = record->fen;
        listed_.push_back({opening->start(), opening->moves()});
    }
    console.note(inputs.last_notices());
}

void Openings::spell_setup(Record& record, FenFormat format) const {
    if (const auto read = fens_.find(to_text(record.game.start())); read != fens_.end()) record.fen = read->second;
    set_fen_format(record, format);
}

void Openings::restore(std::int64_t index, std::span<const Move> game) {
    if (!source_.generated || std::ssize(game) < source_.plies) return;
    restored_.try_emplace(index, Opening{Game{rules_}.start(), {game.begin(), game.begin() + *source_.plies}});
}

Game Openings::at(std::int64_t index) {
    const auto restored = restored_.find(index);
    while (restored == restored_.end() && can_generate_ && std::ssize(listed_) <= index) {
        std::optional<Game> made = generate();
        for (std::int64_t number = 1; made && listed_.empty() && number < source_.start; ++number) made = generate();
        if (made) listed_.push_back({made->start(), made->moves()});
        if (listed_.empty()) {
            throw std::runtime_error{
                fmt::format("found no opening of that kind; try {}",
                            rules_.max_plies > 0 ? "other plies, or a higher --max-plies" : "more plies")};
        }
        can_generate_ = made && std::ssize(listed_) != source_.count;
    }
    const Opening& opening = restored != restored_.end() ? restored->second : listed_[index % std::ssize(listed_)];
    Game game{rules_, opening.start};
    for (const Move move : opening.moves) game.play(move);
    return game;
}

}  // namespace merel::match
