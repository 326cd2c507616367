#include "tools/analyse/inputs.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <fstream>
#include <iostream>
#include <sstream>
#include <system_error>
#include <utility>

#include "protocol/text/unicode.hpp"
#include "tools/cli/files.hpp"

namespace merel::analyse {

void Inputs::open(const Source& source) {
    if (source.text) {
        stream_ = std::make_unique<std::istringstream>(*source.text);
    } else if (source.name == "-") {
        stream_ = std::make_unique<std::istream>(std::cin.rdbuf());
    } else {
        stream_ = std::make_unique<std::ifstream>(std::filesystem::path{source.name}, std::ios::binary);
        if (!*stream_) throw std::system_error{errno, std::generic_category()};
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
