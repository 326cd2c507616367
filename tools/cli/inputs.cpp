#include "tools/cli/inputs.hpp"

#include <fmt/format.h>

#include <iostream>
#include <sstream>
#include <system_error>
#include <utility>

#include "engine/platform/environment.hpp"
#include "engine/platform/standard_streams.hpp"
#include "protocol/text/unicode.hpp"
#include "tools/cli/common_flags.hpp"
#include "tools/cli/console.hpp"
#include "tools/cli/files.hpp"
#include "tools/platform/start.hpp"

namespace merel {
namespace {

std::unique_ptr<std::istream> open_source(const Source& source) {
    if (source.text) return std::make_unique<std::istringstream>(*source.text);
    if (source.name == "-") return std::make_unique<std::istream>(std::cin.rdbuf());
    return std::make_unique<std::ifstream>(open_to_read(source.name));
}

}  // namespace

std::vector<Source> read_sources(const Flags& flags, const std::string& output) {
    std::vector<Source> sources;
    for (const std::string& text : words_of(flags, "position")) {
        sources.push_back({.name = "--position", .text = position_text(text), .is_position = true});
    }
    for (const std::string& file : words_of(flags, "file")) sources.push_back({file});
    if (sources.empty()) {
        if (platform::is_terminal(platform::Stream::input)) {
            Console{}.note(
                fmt::format("Type or paste positions or games; end with {}.\n", platform::end_of_input_keys()));
        }
        sources.push_back({"-"});
    }
    refuse_to_overwrite(output, "--output", files_of(sources));
    return sources;
}

std::vector<std::filesystem::path> files_of(const std::vector<Source>& sources) {
    std::vector<std::filesystem::path> files;
    for (const Source& source : sources) {
        if (source.text) continue;
        files.emplace_back(source.name == "-" ? platform::standard_input_path().string() : source.name);
    }
    return files;
}

std::string InputEntry::notes(bool quiet) const {
    std::string text;
    if (entry.title_line != 0 && !quiet) text = fmt::format("{}:{}: taken as a title\n", file, entry.title_line);
    text += notices;
    if (entry.record) return text;
    const std::string line = entry.line == 0 ? "" : fmt::format(":{}", entry.line);
    return fmt::format("{}{}{}: error: {}\n", text, file, line, entry.record.error().message);
}

std::optional<InputEntry> Inputs::next() {
    while (current_ < sources_.size()) {
        const Source& source = sources_[current_];
        std::string name = source.name == "-" ? "<stdin>" : printable(source.name);
        std::optional<Entry> entry;
        bool has_more = false;
        try {
            if (!reader_) reader_.emplace(*(stream_ = open_source(source)), options_);
            entry = reader_->next();
            for (const auto& [line, message] : reader_->notices())
                notices_ += fmt::format("{}:{}: note: {}\n", name, line, message);
            has_more = entry.has_value();
        } catch (const std::system_error& error) {
            entry = Entry{0, Error{"cannot be read: " + error.code().message()}};
        }
        if (!entry && !source_has_entry_) entry = Entry{0, Error{"the input holds no game or position"}};
        source_has_entry_ = has_more;
        if (!has_more) {
            reader_.reset();
            ++current_;
        }
        if (!entry) continue;
        if (entry->record && (source.is_position || entry->record->game.moves().empty())) entry->is_position = true;
        return InputEntry{std::move(name), ++entries_, std::move(*entry), std::exchange(notices_, {})};
    }
    return std::nullopt;
}

}  // namespace merel
