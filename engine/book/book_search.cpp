#include "engine/book/book_search.hpp"

#include "engine/book/book.hpp"

namespace merel::book {
namespace {

// A turn's tier tells its result: won, drawn or lost.
constexpr int tier_of(Verdict verdict) { return -static_cast<int>(verdict); }

// The search's own score, unless that would speak against the book.
Score agreeing_score(Score score, int tier) {
    constexpr Score doubt = winning_lead / 2;
    if (tier == tier_of(Verdict::win)) return std::max(score, winning_lead + doubt);
    if (tier == tier_of(Verdict::loss)) return std::min(score, -winning_lead - doubt);
    return std::clamp(score, doubt - winning_lead, winning_lead - doubt);
}

Report agreeing_report(Report report, const std::vector<Preference>& turns) {
    for (Line& line : report.lines) {
        line.score = agreeing_score(line.score, std::ranges::find(turns, line.pv.front(), &Preference::move)->tier);
        line.wdl = chances(line.score);
    }
    return report;
}

}  // namespace

std::optional<Report> search(Job& job, ThreadPool& threads, const OnReport& on_report) {
    const Rules& rules = job.game.rules();
    const Book book{rules};
    std::vector<Preference> turns;
    for (const Move move : job.root_moves()) {
        const std::optional<Verdict> reply = book.verdict(after_turn(job.game.current(), move, rules));
        if (!reply) return std::nullopt;
        turns.push_back({move, tier_of(opposite(*reply))});
    }
    // The search saves its time if it sees that there is only one turn to choose from.
    const int best = std::ranges::min(turns, {}, &Preference::tier).tier;
    if (job.options.multi_pv <= 1) std::erase_if(turns, [&](const Preference& turn) { return turn.tier != best; });

    job.preferences = turns;
    // A win may come too late. Still, no turn that the book leaves out can be better.
    if (rules.max_plies > 0) return threads.search(job, on_report);
    const OnReport stream = [&](const Report& report) { on_report(agreeing_report(report, turns)); };
    return agreeing_report(threads.search(job, on_report ? stream : OnReport{}), turns);
}

}  // namespace merel::book
