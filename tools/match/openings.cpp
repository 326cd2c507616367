#include "tools/match/openings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/crc.hpp>

#include "protocol/notation/notation.hpp"
#include "protocol/record/reader.hpp"
#include "tools/match/files.hpp"
#include "tools/match/shuffle.hpp"

namespace merel::match {
namespace {

// The match's rules hold, whatever the record's tags say.
Result<Game> opening_of(const Game& recorded, const Rules& rules, std::optional<int> plies) {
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

std::vector<Game> read_openings(const OpeningSource& source, const Rules& rules) {
    std::ifstream file = open_to_read(source.file);
    RecordReader reader{file, rules};
    std::vector<Game> openings;
    while (const auto entry = reader.next()) {
        // A fault after the cut is never played.
        const auto& legal_part = entry->before_fault;
        const bool is_enough = legal_part && source.plies && std::ssize(legal_part->game.moves()) >= *source.plies;
        const Record* const record = entry->record ? &*entry->record : is_enough ? &*legal_part : nullptr;
        auto opening = record != nullptr ? opening_of(record->game, rules, source.plies) : entry->record.error();
        if (!opening) {
            throw std::runtime_error{fmt::format("{}:{}: {}", source.file, entry->line, opening.error().message)};
        }
        openings.push_back(std::move(*opening));
    }
    if (openings.empty()) throw std::runtime_error{fmt::format("'{}' holds no openings", source.file)};
    return openings;
}

}  // namespace

std::string fingerprint(std::string_view text) {
    boost::crc_optimal<64, 0x42F0E1EBA9EA3693, ~std::uint64_t{0}, ~std::uint64_t{0}, true, true> crc;
    crc.process_bytes(text.data(), text.size());
    return fmt::format("{:016x}", crc.checksum());
}

Openings::Openings(const OpeningSource& source, const Rules& rules, std::uint64_t seed,
                   const client::Interruption* interruption)
    : source_(source), rules_(rules), seed_(seed), interruption_(interruption) {
    if (auto& recipe = source_.recipe) {
        recipe->plies = source.plies.value_or(recipe->plies);
        identity_ = fmt::format("{} {} {} {} {}", recipe->plies, recipe->sharp, recipe->drawn, source.start,
                                source.count.value_or(0));
        size_ = source.count;
        return;
    }
    listed_ = source.file.empty() ? std::vector{Game{rules}} : read_openings(source, rules);
    if (std::mt19937_64 random{seed}; source.shuffled) shuffle_portably(listed_, random);
    std::rotate(listed_.begin(), listed_.begin() + (source.start - 1) % std::ssize(listed_), listed_.end());
    if (source.count && *source.count < std::ssize(listed_)) listed_.resize(*source.count);
    size_ = std::ssize(listed_);
    for (const Game& game : listed_) identity_ = fingerprint(identity_ + to_text(game.start()) + to_text(game.moves()));
}

void Openings::generate_next() {
    std::optional<Game> opening;
    if (generator_ && made_ != size_) opening = generator_->next();
    if (!opening && source_.recipe) {
        if (generator_) size_ = made_;
        OpeningGenerator& generator = generator_.emplace(*source_.recipe, rules_, seed_, interruption_);
        made_ = 0;
        opening = generator.next();
        for (std::int64_t skipped = 1; opening && skipped < source_.start; ++skipped) opening = generator.next();
    }
    if (!opening) throw std::runtime_error{"found no opening of that kind; try more plies"};
    generated_.push_back(std::move(*opening));
    if (std::ssize(generated_) > reach_) generated_.pop_front();
    ++made_;
}

const Game& Openings::at(std::int64_t index) {
    if (!source_.recipe) return listed_[index % std::ssize(listed_)];
    for (; index_ < index; ++index_) generate_next();
    return generated_.at(generated_.size() - 1 - (index_ - index));
}

}  // namespace merel::match
