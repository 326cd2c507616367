#include "tools/analyse/review_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "engine/platform/standard_streams.hpp"
#include "protocol/explain/wording.hpp"

namespace merel::analyse {

ReviewWriter::ReviewWriter(const Format& format, ResumableOutput& output, bool quiet)
    : format_(format),
      output_(output),
      quiet_(quiet),
      shares_terminal_(output.path().empty() && platform::is_terminal(platform::Stream::output)) {
    console_.postpone_progress();
}

double ReviewWriter::seconds() const { return std::chrono::duration<double>{Clock::now() - start_}.count(); }

void ReviewWriter::note(std::string_view lines) {
    if (lines.empty()) return;
    output_.flush();
    console_.note(lines);
}

void ReviewWriter::show(InputEntry input, std::vector<Finding> findings, Preceding preceding,
                        const Progress& progress) {
    note(input.notes(quiet_));
    if (shares_terminal_) console_.erase_progress();
    Entry& entry = input.entry;
    Origin origin{input.file, entry.line, input.number};
    if (!entry.record) {
        ++refused_;
        if (format_.render_refusal == nullptr) return;
        return output_.write(format_.render_refusal(origin, entry.record.error().message, preceding), progress);
    }
    const Review review{std::move(*entry.record), std::move(findings), !entry.is_position, std::move(origin)};
    output_.write(format_.render(review, preceding), progress);
    if (review.is_game && !review.is_exact() && !review.findings.front().is_morabaraba) {
        estimated_ = review.record.game.rules();
    }
    games_ += review.is_game ? 1 : 0;
    positions_ += review.findings.size();
    exact_ += std::ranges::count_if(review.findings, [](const Finding& one) { return !one.outcome && one.is_exact(); });
}

void ReviewWriter::count_resumed(const InputEntry& input) {
    ++resumed_;
    if (input.entry.record) return;
    ++refused_;
    note(input.notes(quiet_));
}

void ReviewWriter::show_progress(std::size_t positions) {
    output_.flush();  // a script may be waiting for the last result before it sends more
    if (quiet_ || !console_.progress_is_due(std::chrono::seconds{5})) return;
    console_.show_progress(fmt::format("{} in {:.0f} s", counted(positions, "position"), seconds()));
}

void ReviewWriter::show_summary() {
    if (quiet_) return;
    std::string summary = "Analysed " + counted(positions_, "position");
    if (games_ > 0) summary += " (" + counted(games_, "game") + ")";
    summary += fmt::format(" in {:.1f} s", seconds());
    if (exact_ > 0) summary += fmt::format("; {} exact, from the tables", exact_);
    if (resumed_ > 0) summary += "; kept " + counted(resumed_, "entry", "entries") + " of an earlier run";
    if (refused_ > 0) summary += "; refused " + counted(refused_, "entry", "entries");
    console_.note(summary + ".\n");
    // The table has just said so itself.
    if (estimated_ && format_.name != "table") {
        console_.note("Some judgements are estimates. " + solve_advice(*estimated_) + "\n");
    }
}

}  // namespace merel::analyse
