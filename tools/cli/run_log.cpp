#include "tools/cli/run_log.hpp"

#include <fmt/format.h>

#include "engine/platform/standard_streams.hpp"
#include "protocol/session/table_folder.hpp"
#include "protocol/text/words.hpp"

namespace merel {

RunLog::RunLog(const Flags& flags, tables::TablebaseCache& tables, std::function<void()> flush)
    : tables_(tables),
      flush_(std::move(flush)),
      quiet_(has_flag(flags, "quiet")),
      shares_terminal_(platform::is_terminal(platform::Stream::output) &&
                       (!has_flag(flags, "output") || value_of(flags, "output").value == "-")) {
    console_.postpone_progress();
}

void RunLog::note(std::string_view lines) {
    if (lines.empty()) return;
    flush_();
    console_.note(lines);
}

void RunLog::note_entry(const InputEntry& input) {
    note(input.notes(quiet_));
    if (!input.entry.record) ++refused_;
}

void RunLog::note_damaged_tables() {
    for (const TableProblem& problem : tables_.take_problems()) note("merel: " + to_text(problem) + "\n");
}

void RunLog::begin_results() {
    if (shares_terminal_) console_.erase_progress();
}

void RunLog::catch_up(std::size_t positions) {
    positions_ = positions;
    flush_();
    note_damaged_tables();
    if (!quiet_ && console_.progress_is_due(std::chrono::seconds{5})) console_.show_progress(tally());
}

std::string RunLog::tally(std::string_view details) const {
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start_;
    return fmt::format("{} in {:.1f} s{}{}", counted(positions_, "position"), taken.count(), details,
                       refused_ == 0 ? "" : "; refused " + counted(refused_, "entry", "entries"));
}

}  // namespace merel
