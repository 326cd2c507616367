#include "tools/play/coach.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/analysis/parallel.hpp"
#include "engine/platform/cores.hpp"
#include "protocol/explain/advice.hpp"
#include "protocol/explain/wording.hpp"
#include "protocol/notation/notation.hpp"
#include "protocol/record/pgn_writer.hpp"
#include "tools/play/saved_game.hpp"

namespace merel::play {
namespace {

constexpr std::uint64_t advice_nodes = 300'000;
constexpr std::uint64_t review_nodes = 100'000;
constexpr std::size_t coach_hash_mb = 4;

void add_fault(Page& page, const Review& review, std::size_t index) {
    const Finding& turn = review.findings[index];
    page.push_back(fmt::format("- {}{} {} Better was {}.", turn_text(review, index), mark_of(judge(turn)),
                               reason_text(turn, play_colours), to_text(turn.best.pv.front())));
    const auto& [punishment, missed] = *turn.explanation;
    const Game& game = review.record.game;
    if (!punishment.motifs.empty() && !punishment.moves.empty()) {
        page.back() += " The reply: " + to_variation(game, index + 1, punishment.moves);
    } else if (!missed.moves.empty()) {
        page.back() += " The line: " + to_variation(game, index, missed.moves);
    }
}

}  // namespace

Analyser& Coach::analyser() {
    if (!analyser_) analyser_.emplace(Limits{.nodes = advice_nodes}, coach_hash_mb, tables_);
    return *analyser_;
}

Hint Coach::hint(const PlaySession& session) {
    const bool takes = session.must_take();
    const merel::Hint hint = find_hint(analyser(), session.game(), takes ? session.draft() : Move{});
    const std::string text =
        takes ? fmt::format("Hint: take {}.", to_text(hint.move.captured)) : hint_phrase(hint.move);
    return {hint.move, text + " " + hint_reason(hint, play_colours)};
}

std::string Coach::refute(const Game& game, Move move) {
    return refutation_text(analyser().analyse(game, move), play_colours);
}

Page Coach::review(const PlaySession& session) {
    const AnalysisSettings settings{.limits = {.nodes = review_nodes},
                                    .threads = platform::core_count(),
                                    .hash_mb = coach_hash_mb,
                                    .detail = {.confirms_faults = true}};
    const Review review{record_of(session, FenFormat::as_read), analyse_turns(session.game(), settings, tables_)};

    Page page{"Review", ""};
    const auto lost = review.losing_turn;
    if (lost) page.push_back(loss_text(review));
    for (const Side side : {Side::white, Side::black}) {
        if (!session.is_computer(side)) page.push_back(fault_totals(review, side));
    }
    page.emplace_back();
    for (std::size_t index = 0; index < review.findings.size(); ++index) {
        const Finding& turn = review.findings[index];
        if (!session.is_computer(turn.mover()) && is_explained(turn, index == lost)) add_fault(page, review, index);
    }
    if (!page.back().empty()) page.emplace_back();
    page.push_back(basis_text(review));
    page.push_back("For more, save the game, and give its file to merel analyse or merel puzzles.");
    return page;
}

}  // namespace merel::play
