#include "protocol/explain/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "protocol/notation/ending.hpp"
#include "protocol/notation/notation.hpp"
#include "protocol/notation/rule_table.hpp"
#include "protocol/text/unicode.hpp"

namespace merel {
namespace {

// Of the position after so many turns.
std::string outcome_text(const Outcome& outcome, const Review& review, std::size_t turns) {
    const Game& game = review.record.game;
    return describe(outcome, game.rules(), game.history()[turns].position,
                    {review.colours.first, review.colours.second});
}

}  // namespace

std::string_view name_of(Judgement judgement) {
    return std::array{"", "inaccuracy", "mistake", "blunder"}[static_cast<std::size_t>(judgement)];
}

std::string_view mark_of(Judgement judgement) {
    return std::array{"", "?!", "?", "??"}[static_cast<std::size_t>(judgement)];
}

std::string_view name_of(Verdict verdict) { return std::array{"loss", "draw", "win"}[static_cast<int>(verdict) + 1]; }

std::string_view name_of(Motif::Kind kind) {
    return std::array{
        "flying",     "squeeze",    "two_threats", "running_mill", "stone_lost", "blockade",
        "two_stones", "repetition", "no_mill",     "more_room",    "full_board", "max_plies"}[static_cast<std::size_t>(
        kind)];
}

Score for_white(const Line& line, Side mover) { return mover == Side::white ? line.score : -line.score; }

std::string score_text(const Line& line, Side mover, const Colours& colours) {
    const Score score = for_white(line, mover);
    const std::string_view leader = colours.of(score > 0 ? Side::white : Side::black);
    if (is_mate(score)) return fmt::format("{} in {}", leader, std::abs(mate_moves(line.score)));
    if (is_decisive(score)) return fmt::format("{} wins", leader);
    if (line.exact) return "draw";
    return score == 0 ? "0.00" : fmt::format("{:+.2f}", score / 100.0);
}

std::string score_after(const Line& line, Side mover, const Colours& colours) {
    if (line.score == mate_in(1)) return fmt::format("{} wins", colours.of(mover));
    if (!is_mate(line.score)) return score_text(line, mover, colours);
    return score_text({.score = line.score > 0 ? -line.score - 1 : 1 - line.score}, other(mover), colours);
}

std::string cost_text(const Finding& finding) {
    if (cost(finding) == 0) return {};
    if (proven_verdict(*finding.played) == Verdict::loss && judge(finding) != Judgement::sound) return "the game";
    if (proven_verdict(finding.best) == Verdict::win && judge(finding) != Judgement::sound) return "the win";
    return fmt::format("{:.2f}", cost(finding) / 100.0);
}

std::string distance_text(const Line& line, std::string_view before) {
    if (line.plies_to_mill == 0 || is_mate(line.score)) return {};
    if (line.least_plies_to_end > 0)
        return fmt::format("{}at least {} plies to the end", before, line.least_plies_to_end);
    return fmt::format("{}{} to a mill", before, counted(line.plies_to_mill, "ply", "plies"));
}

std::string advice_text(const Review& review) {
    const Finding& finding = review.findings.front();
    if (finding.outcome) {
        const std::optional<Draw>& draw = finding.passed_draw;
        return outcome_text(*finding.outcome, review, draw ? draw->plies : review.record.game.moves().size());
    }
    return fmt::format("Best is {} ({}{}{})", to_text(finding.best.pv.front()),
                       score_text(finding.best, finding.mover(), review.colours), finding.is_exact() ? ", exact" : "",
                       distance_text(finding.best, ", "));
}

std::string_view unusual_game(const Review& review) {
    const Variant variant = review.record.game.rules().variant;
    return variant == Variant::nine ? "" : title_of(variant);
}

std::string turn_text(const Review& review, std::size_t index) {
    const Game& game = review.record.game;
    return move_label(game, index) + " " + to_text(game.moves()[index]);
}

std::string known_tag(const Record& record, std::string_view name) {
    const std::string_view value = record.tag(name);
    return value.find_first_not_of("?-. ") == std::string_view::npos ? "" : printable(value);
}

std::string player_name(const Record& record, Side side) {
    const std::string name = known_tag(record, to_text(side));
    return name.empty() ? std::string{colours_of(record).of(side)} : name;
}

std::string comment_after(const Record& record, std::size_t turns) {
    const auto note = record.notes.find(turns);
    return note == record.notes.end() ? "" : printable(note->second.comment);
}

std::string passed_draw_text(const Review& review) {
    const std::optional<Draw>& draw = review.passed_draw();
    if (!draw) return {};
    const std::string& stated = review.record.result;
    return fmt::format("{} {}; the record goes on{}.", outcome_text({draw->ending}, review, draw->plies),
                       draw->plies == 0 ? "at the start" : "after " + turn_text(review, draw->plies - 1),
                       stated == "1-0" || stated == "0-1" ? " to " + stated : "");
}

std::string ending_text(const Review& review) {
    const Game& game = review.record.game;
    if (review.passed_draw() || !game.outcome()) return passed_draw_text(review);
    return outcome_text(*game.outcome(), review, game.moves().size()) + ".";
}

std::string solve_advice(const Rules& rules) {
    return fmt::format("The tables that '{}' writes would make them exact.", solve_command_for(rules));
}

std::string basis_text(const Review& review) {
    const std::vector<Finding>& findings = review.findings;
    if (findings.front().outcome) return "The game is over.";
    const std::size_t exact = std::ranges::count_if(findings, &Finding::is_exact);
    if (exact == findings.size()) return "Exact: every result is from the solved tables.";
    const std::string advice = solve_advice(review.record.game.rules());
    if (exact == 0) return "Scores are estimates by search. " + advice;
    return fmt::format("Exact for {} of {} turns, from the solved tables; the rest are estimates by search. {}", exact,
                       findings.size(), advice);
}

std::string fault_count(const Review& review, Side side, Judgement judgement) {
    return counted(count_judged(review.findings, side, judgement), name_of(judgement),
                   judgement == Judgement::inaccuracy ? "inaccuracies" : "");
}

std::string fault_totals(const Review& review, Side side) {
    return fmt::format("{}: {}, {}, {}.", review.colours.of(side), fault_count(review, side, Judgement::inaccuracy),
                       fault_count(review, side, Judgement::mistake), fault_count(review, side, Judgement::blunder));
}

std::string loss_text(const Review& review) {
    if (const std::optional<LostStart>& lost = review.lost_start) {
        const std::string text = fmt::format("{} was {}lost from the first turn", review.colours.of(lost->loser),
                                             review.is_exact() ? "" : "probably ");
        return lost->costliest_turn
                   ? fmt::format("{}; the costliest was {}.", text, turn_text(review, *lost->costliest_turn))
                   : text + ".";
    }
    const auto index = review.losing_turn;
    if (!index) return {};
    const Finding& turn = review.findings[*index];
    const bool certain = std::all_of(review.findings.begin() + static_cast<std::ptrdiff_t>(*index),
                                     review.findings.end(), std::mem_fn(&Finding::is_exact));
    return fmt::format("{} {}lost the game at {}; {} was better.", review.colours.of(turn.mover()),
                       certain ? "" : "probably ", turn_text(review, *index), to_text(turn.best.pv.front()));
}

std::string escape_markup(std::string_view text) {
    std::string escaped;
    for (const char c : printable(text)) {
        switch (c) {
            case '&': escaped += "&amp;"; break;
            case '<': escaped += "&lt;"; break;
            case '>': escaped += "&gt;"; break;
            case '"': escaped += "&quot;"; break;
            case '\'': escaped += "&#39;"; break;
            default: escaped += c;
        }
    }
    return escaped;
}

}  // namespace merel
