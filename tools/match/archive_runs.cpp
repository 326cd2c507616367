#include "tools/match/archive_runs.hpp"

#include <fmt/format.h>

#include "tools/match/archive_end.hpp"
#include "tools/match/files.hpp"
#include "tools/match/game_record.hpp"

namespace merel::match {
namespace {

constexpr std::string_view announcement_start = "% Merel: run ";
constexpr std::string_view announcement_middle = " with engine setup ";

// Empty unless the line has both ends.
std::string_view between(std::string_view line, std::string_view before, std::string_view after) {
    const std::size_t start = line.find(before);
    if (start == std::string_view::npos) return {};
    line.remove_prefix(start + before.size());
    const std::size_t end = line.find(after);
    return end == std::string_view::npos ? std::string_view{} : line.substr(0, end);
}

class RunFinder {
public:
    explicit RunFinder(std::string match) : match_(std::move(match)) {}

    void read_line(std::string_view line) {
        if (line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);
        const std::string_view word = first_word(line);
        if (word.empty() || word[0] == ';' || word[0] == '#') return;
        if (word[0] == '%') return read_announcement(line);
        runs_.has_records = true;
        if (word[0] != '[') return;
        if (word == "[Event") current_ = nullptr;
        if (const auto id = between(line, id_start_, "\""); !id.empty()) current_ = run_named(id);
        const std::string_view setup = between(line, setup_start_, "\"");
        if (current_ == nullptr) return;
        current_->has_games = true;
        if (!setup.empty()) current_->setup = setup;
    }

    [[nodiscard]] const Runs& runs() const { return runs_; }

private:
    void read_announcement(std::string_view line) {
        const std::string_view setup = between(line, announcement_middle, " ");
        Run* const run = setup.empty() ? nullptr : run_named(between(line, announcement_start, " "));
        if (run == nullptr) return;
        run->setup = setup;
        run->is_announced = true;
    }

    // Null if it is of another match.
    Run* run_named(std::string_view id) {
        if (id == match_) return &runs_.by_number[1];
        if (!id.starts_with(match_ + ".")) return nullptr;
        const auto number = parse_integer(id.substr(match_.size() + 1), "", 2, 1'000'000'000);
        return number ? &runs_.by_number[*number] : nullptr;
    }

    std::string match_;
    std::string id_start_ = fmt::format("[{} \"", match_id_tag);
    std::string setup_start_ = fmt::format("[{} \"", engine_setup_tag);
    Runs runs_;
    Run* current_ = nullptr;
};

}  // namespace

std::string run_id(const std::string& match, std::int64_t number) {
    return number <= 1 ? match : fmt::format("{}.{}", match, number);
}

std::string announcement(const Identity& run) {
    return fmt::format("{}{}{}{} begins here\n\n", announcement_start, run.match, announcement_middle, run.setup);
}

Runs find_runs(const std::string& path, const std::string& match, std::uint64_t size) {
    RunFinder finder{match};
    std::ifstream input = open_to_read(path);
    std::uint64_t offset = 0;
    for (std::string lines; offset < size && std::getline(input, lines); offset += lines.size() + 1) {
        for (auto rest = std::string_view{lines}.substr(0, size - offset); !rest.empty();)
            finder.read_line(take_line(rest));
    }
    return finder.runs();
}

}  // namespace merel::match
