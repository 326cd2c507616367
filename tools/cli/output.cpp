#include "tools/cli/output.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <filesystem>
#include <utility>

#include "protocol/text/unicode.hpp"
#include "protocol/text/words.hpp"
#include "tools/platform/signals.hpp"

namespace merel {
namespace {

constexpr std::size_t output_buffer_bytes = std::size_t{64} << 10;

// Other programs would take a file with one of these for what it is not.
constexpr std::array format_extensions{"csv",  "tsv", "json", "jsonl",   "ndjson", "pgn", "html", "htm",
                                       "xml",  "svg", "png",  "jpg",     "jpeg",   "gif", "pdf",  "xls",
                                       "xlsx", "ods", "docx", "parquet", "gz",     "zst", "zip"};

void require_standard_output(bool written) {
    if (!written) platform::throw_system_error("cannot write to standard output");
}

}  // namespace

std::string read_output_path(const Flags& flags, std::initializer_list<std::string_view> written) {
    const std::optional<Setting> output = find_value(flags, "output");
    if (!output || output->value == "-") return {};
    const std::string extension = to_lower(std::filesystem::path{output->value}.extension().string()).erase(0, 1);
    if (!has_flag(flags, "format") && std::ranges::count(format_extensions, extension) > 0 &&
        std::ranges::count(written, extension) == 0) {
        throw UsageError{fmt::format("{}: this command writes no .{} file; it writes .{}", output->flag, extension,
                                     fmt::join(written.begin(), written.end(), ", ."))};
    }
    return output->value;
}

Output::Output(std::string path) : path_(std::move(path)) {
    if (path_.empty()) return;
    unfinished_path_ = file_.emplace(path_, "cannot write to " + printable(path_)).unfinished_path().string();
    if (!unfinished_path_.empty()) platform::remove_if_stopped(unfinished_path_.c_str());
}

Output::~Output() {
    platform::remove_if_stopped(nullptr);
    platform::say_if_stopped(nullptr);
}

void Output::keep_if_stopped(std::string_view what) {
    if (unfinished_path_.empty() || !last_words_.empty()) return;
    last_words_ = fmt::format("\nmerel: interrupted. The {} so far are in {}\n", what, printable(unfinished_path_));
    platform::remove_if_stopped(nullptr);
    platform::say_if_stopped(last_words_.c_str());
}

void Output::write(std::string_view text) {
    if (!file_) return require_standard_output(std::fwrite(text.data(), 1, text.size(), stdout) == text.size());
    buffer_ += text;
    if (buffer_.size() >= output_buffer_bytes) flush();
}

void Output::flush() {
    if (!file_) return require_standard_output(std::fflush(stdout) == 0);
    file_->write(std::exchange(buffer_, {}));
}

void Output::commit() {
    flush();
    if (file_) file_->commit();
    platform::say_if_stopped(nullptr);
}

}  // namespace merel
