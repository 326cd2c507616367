#include "tools/analyse/review_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <utility>

#include "engine/platform/standard_streams.hpp"
#include "protocol/text/unicode.hpp"
#include "tools/analyse/formats/wording.hpp"
#include "tools/platform/signals.hpp"

namespace merel::analyse {
namespace {

constexpr std::size_t buffer_bytes = std::size_t{64} << 10;

void require_standard_output(bool written) {
    if (!written) platform::throw_system_error("cannot write to standard output");
}

}  // namespace

Output::~Output() { platform::remove_if_stopped(nullptr); }

void Output::write(std::string_view text) {
    if (path_.empty()) return require_standard_output(std::fwrite(text.data(), 1, text.size(), stdout) == text.size());
    if (!file_) {
        unfinished_path_ = file_.emplace(path_, "cannot write to " + printable(path_)).unfinished_path().string();
        if (!unfinished_path_.empty()) platform::remove_if_stopped(unfinished_path_.c_str());
    }
    buffer_ += text;
    if (buffer_.size() >= buffer_bytes) flush();
}

void Output::flush() {
    if (path_.empty()) return require_standard_output(std::fflush(stdout) == 0);
    if (file_) file_->write(std::exchange(buffer_, {}));
}

void Output::commit() {
    flush();
    if (file_) file_->commit();
}

ReviewWriter::ReviewWriter(const Format& format, std::string path, bool quiet)
    : format_(format),
      document_(format.open != nullptr ? format.open() : nullptr),
      output_(std::move(path)),
      quiet_(quiet),
      shares_terminal_(output_.path().empty() && platform::is_terminal(platform::Stream::output)) {
    console_.postpone_progress();
}

double ReviewWriter::seconds() const { return std::chrono::duration<double>{Clock::now() - start_}.count(); }

void ReviewWriter::write(std::string_view text) {
    if (shares_terminal_) console_.erase_progress();
    if (!std::exchange(has_written_, true) && format_.heading != nullptr) output_.write(format_.heading());
    output_.write(text);
}

void ReviewWriter::warn(std::string_view message) {
    output_.flush();
    console_.note(fmt::format("{}\n", message));
}

void ReviewWriter::show(const Review& review) {
    const Entry& entry = review.entry;
    if (entry.title_line != 0 && !quiet_) warn(place_text(review, entry.title_line) + ": taken as a title");
    for (const std::string& notice : review.notices) warn(notice);
    if (!entry.record) {
        ++refused_;
        warn(fmt::format("{}: error: {}", place_text(review, entry.line), entry.record.error().message));
        if (format_.render_fault != nullptr) write(format_.render_fault(review));
        return;
    }
    if (!review.is_game() && !after_position_ && format_.position_heading != nullptr)
        write(format_.position_heading(review));
    if (review.is_game() && after_position_ && format_.position_heading != nullptr) write("\n");
    after_position_ = !review.is_game();
    write(document_ ? document_->add(review) : format_.render(review));
    if (review.is_game() && !std::ranges::all_of(review.findings, &Finding::is_exact)) {
        estimated_ = review.record().game.rules();
    }
    games_ += review.is_game() ? 1 : 0;
    positions_ += review.findings.size();
    exact_ += std::count_if(review.findings.begin(), review.findings.end(),
                            [](const Finding& finding) { return !finding.outcome && finding.is_exact(); });
}

void ReviewWriter::show_progress(std::size_t positions) {
    output_.flush();  // a script may be waiting for the last result before it sends more
    if (quiet_ || positions == last_count_ || !console_.progress_is_due(std::chrono::seconds{5})) return;
    last_count_ = positions;
    console_.show_progress(fmt::format("{} in {:.0f} s", counted(positions, "position"), seconds()));
}

void ReviewWriter::finish() {
    if (document_ && positions_ > 0) write(document_->finish());
    if (std::error_code unknown; positions_ == 0 && std::filesystem::is_regular_file(output_.path(), unknown)) {
        warn(fmt::format("merel: nothing was analysed, so {} is left as it was", printable(output_.path())));
    } else {
        output_.commit();
    }
    if (quiet_) return;
    std::string summary = "Analysed " + counted(positions_, "position");
    if (games_ > 0) summary += " (" + counted(games_, "game") + ")";
    summary += fmt::format(" in {:.1f} s", seconds());
    if (exact_ > 0) summary += fmt::format("; {} exact, from the tables", exact_);
    if (refused_ > 0) summary += "; refused " + counted(refused_, "entry", "entries");
    warn(summary + ".");
    // The table has just said so itself.
    if (estimated_ && format_.name != "table") warn("Some judgements are estimates. " + solve_advice(*estimated_));
}

}  // namespace merel::analyse
