#include "tools/match/last_positions.hpp"

#include <filesystem>

#include "protocol/notation/notation.hpp"
#include "tools/match/archive_end.hpp"

namespace merel::match {

LastPositions::LastPositions(const OutputPath& output) : appends_(output.append) {
    if (!output.file.empty()) file_.emplace(output.file);
}

void LastPositions::expect(const Setup& last) {
    if (file_) ++missing_[to_text(last)];
}

void LastPositions::catch_up() {
    if (!file_) return;
    if (!appends_ && missing_.empty()) return file_->replace_with_next_piece();
    // A pipe has had them once already.
    if (!std::filesystem::is_regular_file(file_->path())) return missing_.clear();

    std::string unended;  // the last line, if it has no line end
    std::ifstream input = open_to_read(file_->path());
    for (std::string lines; std::getline(input, lines);) {
        std::string_view rest = lines;
        if (rest.starts_with("\xEF\xBB\xBF")) rest.remove_prefix(3);
        while (!rest.empty()) {
            const std::string line{take_line(rest)};
            if (input.eof() && rest.empty() && !lines.ends_with('\r')) {
                unended = line;
            } else if (const auto found = missing_.find(line); found != missing_.end() && --found->second == 0) {
                missing_.erase(found);
            }
        }
    }
    std::string text;
    if (!unended.empty()) {
        const auto cut = missing_.lower_bound(unended);
        if (cut != missing_.end() && cut->first.starts_with(unended)) {
            text = cut->first.substr(unended.size());
            --cut->second;
        }
        text += '\n';
    }
    for (auto& [line, times] : missing_) {
        for (; times > 0; --times) text.append(line).push_back('\n');
    }
    missing_.clear();
    file_->append(text);
}

void LastPositions::add(const Setup& last) {
    if (!file_) return;
    file_->follow_path();
    file_->append(to_text(last) + "\n");
}

}  // namespace merel::match
