#include "tools/play/coach.hpp"

#include <fmt/format.h>

#include "engine/analysis/parallel.hpp"
#include "engine/platform/cores.hpp"
#include "protocol/explain/advice.hpp"
#include "protocol/explain/wording.hpp"
#include "protocol/notation/notation.hpp"
#include "protocol/record/pgn_writer.hpp"

namespace merel::play {
namespace {

constexpr std::uint64_t advice_nodes = 300'000;
constexpr std::uint64_t review_nodes = 100'000;
constexpr std::size_t coach_hash_mb = 4;

std::string fault_paragraph(const Review& review, std::size_t index) {
    const Finding& turn = review.findings[index];
    std::string text = fmt::format("- {}{} {} Better was {}.", turn_text(review, index), mark_of(judge(turn)),
                                   reason_text(turn, review.colours), to_text(turn.best.pv.front()));
    const auto& [punishment, missed] = *turn.explanation;
    const Game& game = review.record.game;
    if (!punishment.motifs.empty() && !punishment.moves.empty()) {
        text += " The reply: " + to_variation(game, index + 1, punishment.moves);
    } else if (!missed.moves.empty()) {
        text += " The line: " + to_variation(game, index, missed.moves);
    }
    return text;
}

}  // namespace

Analyser& Coach::analyser() {
    if (!analyser_) analyser_.emplace(Limits{.nodes = advice_nodes}, coach_hash_mb, tables_);
    return *analyser_;
}

Hint Coach::hint(const PlaySession& session) {
    return find_hint(analyser(), session.game(), session.must_take() ? session.draft() : Move{});
}

std::string Coach::refute(const PlaySession& session, Move move) {
    return refutation_text(analyser().analyse(session.game(), move), session.colours());
}

Page Coach::review(const PlaySession& session) {
    const AnalysisSettings settings{.limits = {.nodes = review_nodes},
                                    .threads = platform::core_count(),
                                    .hash_mb = coach_hash_mb,
                                    .detail = {.confirms_faults = true}};
    const Review review{session.record(), analyse_turns(session.game(), settings, tables_)};

    Page page{"Review", ""};
    if (review.passed_draw()) page.push_back(passed_draw_text(review));
    if (std::string loss = loss_text(review); !loss.empty()) page.push_back(std::move(loss));
    for (const Side side : {Side::white, Side::black}) {
        if (!session.is_computer(side) || session.inherited_turns() > 0) page.push_back(fault_totals(review, side));
    }
    page.emplace_back();
    for (std::size_t index = 0; index < review.findings.size(); ++index) {
        const Finding& turn = review.findings[index];
        const bool is_persons = !session.is_computer(turn.mover()) || index < session.inherited_turns();
        if (is_persons && is_explained(turn, index == review.losing_turn))
            page.push_back(fault_paragraph(review, index));
    }
    if (!page.back().empty()) page.emplace_back();
    page.push_back(basis_text(review));
    page.emplace_back("For more, save the game, and give its file to merel analyse or merel puzzles.");
    return page;
}

}  // namespace merel::play
