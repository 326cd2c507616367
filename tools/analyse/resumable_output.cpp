#include "tools/analyse/resumable_output.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <cstdio>
#include <fstream>
#include <sstream>
#include <system_error>
#include <utility>

#include "engine/platform/paths.hpp"
#include "engine/platform/standard_streams.hpp"
#include "protocol/text/unicode.hpp"
#include "tools/cli/console.hpp"
#include "tools/platform/signals.hpp"
#include "tools/platform/start.hpp"

namespace merel::analyse {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_buffered_bytes = std::size_t{64} << 10;

fs::path log_of(const fs::path& target) {
    return target.parent_path() / ("." + target.filename().string() + ".resume");
}

// "--depth 8, and this run has --depth 9"
std::string first_difference(const std::string& earlier, const std::string& now) {
    std::istringstream earlier_lines{earlier};
    std::istringstream lines_now{now};
    std::string was;
    std::string is;
    while (was == is && std::getline(earlier_lines, was)) std::getline(lines_now, is);
    return fmt::format("{}, and this run has {}", was, is);
}

}  // namespace

fs::path ResumableOutput::part_path_of(const fs::path& path) { return platform::link_target(path) += ".part"; }

ResumableOutput::ResumableOutput(std::string path, std::string settings, bool resumes)
    : path_(std::move(path)), settings_(std::move(settings)) {
    // This also finds out whether the file may be replaced.
    if (direct_.emplace(path_).unfinished_path().empty()) {
        if (resumes) throw UsageError{"--resume goes on with a file; name it with --output"};
        if (!platform::is_terminal(platform::Stream::output)) {
            platform::say_if_stopped("\nmerel: interrupted. Only a run with --output FILE can go on, with --resume\n");
        }
        return;
    }
    direct_.reset();
    target_ = platform::link_target(path_);
    part_path_ = part_path_of(target_).string();
    open_part();
    try {
        if (resumes && resume()) return;
    } catch (...) {
        if (std::error_code ignored; part_.size() == 0) fs::remove(part_path_, ignored);
        throw;
    }
    if (part_.size() > 0) set_aside();
    platform::remove_if_stopped(part_path_.c_str());
    platform::say_if_stopped("\nmerel: interrupted before any entry was finished\n");
}

ResumableOutput::~ResumableOutput() {
    if (direct_) return;
    platform::remove_if_stopped(nullptr);
    platform::say_if_stopped(nullptr);
    if (part_.number() < 0) return;
    part_.close();
    std::error_code ignored;
    if (advice_.empty()) {
        fs::remove(part_path_, ignored);
    } else if (has_written_) {
        // A full disk leaves a part of an entry.
        fs::resize_file(part_path_, checked_bytes_, ignored);
        std::fputs(advice_.c_str() + 1, stderr);
    }
}

void ResumableOutput::open_part() {
    part_ = {part_path_, platform::File::Mode::append, "cannot write to " + printable(part_path_)};
    if (!part_.try_lock() || !part_.is_at(part_path_)) {
        throw std::runtime_error{"another run is writing " + printable(path_)};
    }
    if (std::error_code unknown; fs::exists(target_, unknown)) {
        fs::permissions(part_path_, fs::status(target_).permissions(), unknown);
    }
}

// Takes over the earlier text as far as it bears out the log's checkpoints. A finished file is copied back to the part.
bool ResumableOutput::resume() {
    const bool was_finished = part_.size() == 0;
    const fs::path text_path = was_finished ? target_ : fs::path{part_path_};
    std::ifstream text{text_path, std::ios::binary};
    std::ifstream log{log_of(target_), std::ios::binary};
    std::string settings;
    std::string line;
    while (std::getline(log, line) && !line.empty()) settings += line + '\n';
    std::uint64_t log_bytes = 0;
    for (std::string written; text && std::getline(log, line) && !log.eof(); log_bytes = log.tellg()) {
        Progress progress;
        std::uint64_t bytes = 0;
        std::uint64_t hash = 0;
        std::istringstream fields{line};
        if (!(fields >> progress.entries >> progress.input_hash >> bytes >> hash) || bytes > fs::file_size(text_path))
            break;
        written.resize(bytes);
        if (!text.read(written.data(), std::ssize(written)) || XXH64(written.data(), bytes, 0) != hash) break;
        if (settings != settings_) refuse(first_difference(settings, settings_));
        if (was_finished) part_.write(written);
        resumed_ = progress_ = progress;
        checked_bytes_ += bytes;
    }
    if (resumed_.entries == 0) return false;
    if (!was_finished) mark_worth_keeping();
    part_.truncate(checked_bytes_);
    log_ = {log_of(target_), platform::File::Mode::append};
    log_.truncate(log_bytes);
    return true;
}

void ResumableOutput::refuse(std::string_view begun_with) const {
    throw UsageError{fmt::format("--resume: {} was begun with {}; to start again, leave out --resume", printable(path_),
                                 begun_with)};
}

// Under the name of another output, with which it can still be resumed.
void ResumableOutput::set_aside() {
    fs::path other = target_;
    for (int number = 1; fs::exists(other) || fs::exists(part_path_of(other)); ++number) {
        other.replace_filename(fmt::format("{}.{}{}", target_.stem().string(), number, target_.extension().string()));
    }
    part_.close();
    fs::rename(part_path_, part_path_of(other));
    std::error_code has_no_log;
    fs::rename(log_of(target_), log_of(other), has_no_log);
    const std::string cure =
        has_no_log ? "" : "; --resume -o " + platform::shell_word(other.string()) + " goes on with it";
    Console{}.note(fmt::format("merel: starting anew. An unfinished run's work is now in {}{}\n",
                               part_path_of(other).string(), cure));
    open_part();
}

void ResumableOutput::mark_worth_keeping() {
    if (!advice_.empty()) return;
    advice_ = fmt::format(
        "\nmerel: interrupted. The finished entries are in {}; to go on, run the same command with --resume\n",
        printable(part_path_));
    platform::remove_if_stopped(nullptr);
    platform::say_if_stopped(advice_.c_str());
}

void ResumableOutput::write(std::string_view text, const Progress& progress) {
    if (direct_) return direct_->write(text);
    buffer_ += text;
    progress_ = progress;
    if (buffer_.size() >= most_buffered_bytes) flush();
}

void ResumableOutput::flush() {
    if (direct_) return direct_->flush();
    if (buffer_.empty()) return;
    has_written_ = true;
    part_.write(buffer_);
    mark_worth_keeping();
    if (log_.number() < 0) {
        log_ = {log_of(target_), platform::File::Mode::append};
        log_.truncate(0);
        log_.write(settings_ + '\n');
    }
    log_.write(fmt::format("{} {} {} {}\n", progress_.entries, progress_.input_hash, buffer_.size(),
                           XXH64(buffer_.data(), buffer_.size(), 0)));
    checked_bytes_ += std::exchange(buffer_, {}).size();
}

void ResumableOutput::commit(std::string_view ending, bool keeps_log) {
    if (direct_) {
        direct_->write(ending);
        return direct_->commit();
    }
    flush();
    part_.write(ending);
    part_.sync();
    part_.close();
    const std::error_code error = platform::rename_over(part_path_, target_);
    if (error) throw std::system_error{error, fmt::format("cannot rename {}", printable(part_path_))};
    platform::say_if_stopped(nullptr);
    log_.close();
    if (std::error_code ignored; !keeps_log) fs::remove(log_of(target_), ignored);
}

void ResumableOutput::discard() {
    if (direct_) return direct_->flush();
    part_.close();
    log_.close();
    std::error_code ignored;
    fs::remove(part_path_, ignored);
    fs::remove(log_of(target_), ignored);
}

}  // namespace merel::analyse
