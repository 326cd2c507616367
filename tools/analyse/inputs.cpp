#include "tools/analyse/inputs.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <fstream>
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

namespace merel::analyse {

std::vector<Source> read_sources(const Flags& flags, const std::string& output) {
    std::vector<Source> sources;
    for (const std::string& text : words_of(flags, "position")) sources.push_back({"--position", position_text(text)});
    for (const std::string& file : words_of(flags, "file")) sources.push_back({file});
    if (sources.empty()) {
        if (platform::is_terminal(platform::Stream::input))
            Console{}.note(
                fmt::format("Type or paste positions or games; end with {}.\n", platform::end_of_input_keys()));
        sources.push_back({"-"});
    }
    std::vector<std::filesystem::path> files;
    for (const Source& source : sources) {
        if (!source.text)
            files.emplace_back(source.name == "-" ? platform::standard_input_path().string() : source.name);
    }
    refuse_to_overwrite(output, "--output", files);
    return sources;
}

void Inputs::open(const Source& source) {
    if (source.text) {
        stream_ = std::make_unique<std::istringstream>(*source.text);
    } else if (source.name == "-") {
        stream_ = std::make_unique<std::istream>(std::cin.rdbuf());
    } else {
        // Windows would say "Permission denied" of a folder, and "Invalid argument" of a pattern that nothing matches.
        const std::filesystem::path path = source.name;
        std::error_code unknown;
        if (is_directory(path, unknown)) throw std::system_error{EISDIR, std::generic_category()};
        stream_ = std::make_unique<std::ifstream>(path, std::ios::binary);
        if (!*stream_) throw std::system_error{errno == EINVAL ? ENOENT : errno, std::generic_category()};
    }
    reader_.emplace(*stream_, rules_);
}

std::optional<Review> Inputs::next() {
    while (current_ < sources_.size()) {
        const Source& source = sources_[current_];
        const std::string name = source.name == "-" ? "<stdin>" : printable(source.name);
        std::optional<Entry> entry;
        bool has_more = false;
        try {
            if (!reader_) open(source);
            entry = next_entry(*reader_, name, notices_);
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
        if (entry->record && entry->record->game.moves().empty()) entry->is_position = true;
        return Review{name, ++entries_, std::move(*entry), {}, std::exchange(notices_, {})};
    }
    return std::nullopt;
}

}  // namespace merel::analyse
