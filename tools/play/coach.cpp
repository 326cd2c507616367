#include "tools/play/coach.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/platform/cores.hpp"
#include "protocol/notation/notation.hpp"
#include "protocol/record/pgn_writer.hpp"
#include "tools/analyse/formats/wording.hpp"
#include "tools/analyse/pipeline.hpp"
#include "tools/play/saved_game.hpp"

namespace merel::play {
namespace {

using analyse::play_colours;

constexpr std::uint64_t advice_nodes = 300'000;
constexpr std::uint64_t review_nodes = 100'000;
constexpr std::size_t coach_hash_mb = 4;
constexpr std::size_t longest_hint_line = 9;  // plies; a gain further off is no help to a player
constexpr const char* gain_opening = "With best play ";

// For a turn that forces nothing.
std::string quiet_reason(const Game& game, const analyse::Finding& finding) {
    const Verdict verdict = analyse::likely_verdict(finding.best);
    if (verdict == Verdict::loss) return "The game looks lost, but this resists best.";
    const std::optional<Verdict> proven = analyse::proven_verdict(finding.best);
    if (proven == Verdict::win) return "It wins with best play, though slowly.";
    const Position& now = game.position();
    const Position next = now.after(finding.best.pv.front());
    const auto slides_gained = [&](Side side) {
        return analyse::slides_of(next, side, game.rules().variant) -
               analyse::slides_of(now, side, game.rules().variant);
    };
    const int gained = slides_gained(now.side());
    const int denied = -slides_gained(other(now.side()));
    if (gained > 0 && gained >= denied) {
        return fmt::format("It makes room: {} to move.", analyse::counted(gained, "more way"));
    }
    if (denied > 0) {
        return fmt::format("It takes {} to move from {}.", analyse::counted(denied, "way"),
                           play_colours.of(other(now.side())));
    }
    return proven ? "It keeps the draw." : "Nothing is forced here, and it gives the least away.";
}

void add_fault(Page& page, const analyse::Review& review, std::size_t index) {
    const analyse::Finding& turn = review.findings[index];
    page.push_back(fmt::format("- {}{} {} Better was {}.", turn_text(review, index), mark_of(judge(turn)),
                               reason_text(turn, play_colours), to_text(turn.best.pv.front())));
    const auto& [punishment, missed] = *turn.explanation;
    const Game& game = review.record().game;
    if (!punishment.motifs.empty() && !punishment.moves.empty()) {
        page.back() += " The reply: " + to_variation(game, index + 1, punishment.moves);
    } else if (!missed.moves.empty()) {
        page.back() += " The line: " + to_variation(game, index, missed.moves);
    }
}

}  // namespace

analyse::PositionAnalyser& Coach::analyser() {
    if (!analyser_)
        analyser_.emplace(Limits{.nodes = advice_nodes}, coach_hash_mb, tables_, analyse::Detail{.lines = 2});
    return *analyser_;
}

// What the turn gains, or else what the next best would suffer.
std::string Coach::reason_for(const Game& game, const analyse::Finding& finding) {
    const auto tells = [](const analyse::Demonstration& shown) {
        return !shown.motifs.empty() && shown.moves.size() <= longest_hint_line;
    };
    const Verdict verdict = analyse::likely_verdict(finding.best);
    if (verdict == Verdict::win) {
        const analyse::Demonstration gain = analyser().demonstrate(game, finding.best);
        if (tells(gain) && gain.moves.size() > 1) return gain_opening + motif_text(gain, play_colours) + ".";
    }
    if (finding.lines.size() < 2) return "There is no other choice.";
    const Line& second = finding.lines[1];
    if (analyse::judge(finding.best, second) < analyse::Judgement::mistake) return {};
    const analyse::Demonstration punishment = analyser().explain(game, finding.best, second).punishment;
    if (tells(punishment)) {
        return fmt::format("After the next best, {}, {}.", to_text(second.pv.front()),
                           motif_text(punishment, play_colours));
    }
    return fmt::format("No other turn {} {}.", analyse::proven_verdict(second) ? "keeps" : "seems to keep",
                       verdict == Verdict::win ? "the win" : "the draw");
}

Hint Coach::hint(const PlaySession& session) {
    const Game& game = session.game();
    const bool takes = session.must_take();
    const analyse::Finding finding =
        analyser().analyse(game, {}, takes ? captures_after(session.draft(), game) : std::vector<Move>{});
    const Move move = finding.best.pv.front();
    const std::string purpose = purpose_phrase(game, move, takes);
    std::string text = takes ? fmt::format("Hint: take {}.", to_text(move.captured)) : hint_phrase(move);
    if (has_lost(game.position().after(move), game.rules())) return {move, text + " " + purpose};
    std::string reason = reason_for(game, finding);
    if (reason.empty() && purpose.empty()) reason = quiet_reason(game, finding);
    // A line that shows the gain says all that the purpose would.
    if (!purpose.empty() && !reason.starts_with(gain_opening)) text += " " + purpose;
    return {move, reason.empty() ? text : text + " " + reason};
}

std::string Coach::refute(const Game& game, Move move) {
    const analyse::Finding finding = analyser().analyse(game, move);
    if (!finding.explanation) return {};
    const analyse::Demonstration& punishment = finding.explanation->punishment;
    if (!punishment.motifs.empty()) return motif_text(punishment, play_colours) + ".";
    if (punishment.moves.empty()) return {};
    return fmt::format(
        "{} answers {} and {}.", play_colours.of(punishment.gainer), to_text(punishment.moves.front()),
        analyse::likely_verdict(*finding.played) == Verdict::loss ? "wins in the end" : "holds the draw");
}

Page Coach::review(const PlaySession& session) {
    std::optional<analyse::Review> pending =
        analyse::Review{.entry = {.record = record_of(session, FenFormat::as_read)}};
    std::optional<analyse::Review> done;
    analyse::run_pipeline([&] { return std::exchange(pending, std::nullopt); },
                          {.limits = {.nodes = review_nodes},
                           .threads = static_cast<int>(platform::core_count()),
                           .hash_mb = coach_hash_mb,
                           .tables = table_folder_,
                           .detail = {.confirms_faults = true}},
                          {.on_review = [&](const analyse::Review& review) { done = review; }});
    const analyse::Review& review = done.value();

    Page page{"Review", ""};
    const auto lost = losing_turn(review);
    if (lost) page.push_back(loss_text(review));
    for (const Side side : {Side::white, Side::black}) {
        if (!session.is_computer(side)) page.push_back(fault_totals(review, side));
    }
    page.emplace_back();
    for (std::size_t index = 0; index < review.findings.size(); ++index) {
        const analyse::Finding& turn = review.findings[index];
        if (!session.is_computer(turn.mover()) && is_explained(turn, index == lost)) add_fault(page, review, index);
    }
    if (!page.back().empty()) page.emplace_back();
    page.push_back(basis_text(review));
    page.push_back("For more, save the game, and give its file to merel analyse or merel puzzles.");
    return page;
}

}  // namespace merel::play
