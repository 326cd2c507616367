#include "tools/match/archive/files.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <thread>

#include "engine/platform/atomic_file.hpp"
#include "protocol/notation/notation.hpp"
#include "protocol/text/line_splitter.hpp"

namespace merel::match {

std::string read_tail(const std::string& path, std::size_t most) {
    const platform::File file{path, platform::File::Mode::read, fmt::format("cannot read '{}'", path)};
    const std::uint64_t size = file.size();
    std::string tail(std::min<std::uint64_t>(size, most), '\0');
    tail.resize(file.read_at(size - tail.size(), {reinterpret_cast<std::uint8_t*>(tail.data()), tail.size()}));
    return tail;
}

std::string read_lines(const std::string& path, std::uint64_t size,
                       const std::function<void(std::string_view)>& on_line) {
    const auto without_mark = [](const std::string& line) {
        return line.substr(line.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    };
    std::ifstream input = open_to_read(path);
    LineSplitter splitter{std::string::npos};
    for (std::array<char, 1 << 16> chunk; size > 0 && input; size -= input.gcount()) {
        input.read(chunk.data(), static_cast<std::streamsize>(std::min<std::uint64_t>(chunk.size(), size)));
        std::string_view rest{chunk.data(), static_cast<std::size_t>(input.gcount())};
        while (const auto line = splitter.next(rest)) on_line(without_mark(line->text));
    }
    return without_mark(splitter.finish().text);
}

OutputFile::OutputFile(std::string path) : path_(std::move(path)) { reopen(); }

void OutputFile::reopen() {
    file_ = platform::File{path_, platform::File::Mode::append, cannot_write(path_)};
    if (is_locked_) lock();
}

void OutputFile::lock() {
    // A match that has just been killed may take a moment to let go.
    for (int tries = 0; !file_.try_lock(); ++tries) {
        if (tries == 30)
            throw std::runtime_error{fmt::format("another match is writing '{}'; give each its own file", path_)};
        std::this_thread::sleep_for(std::chrono::milliseconds{10});
    }
    is_locked_ = true;
}

void OutputFile::follow_path() {
    if (file_.is_regular() && !file_.is_at(path_)) reopen();
}

void OutputFile::replace_with_next_piece() {
    replaces_ = size() > 0;
    // A folder that takes no new file should stop the match now, and not after its first game.
    if (replaces_) static_cast<void>(platform::AtomicFile{path_, cannot_write(path_)});
}

void OutputFile::append(std::string_view piece) {
    if (!replaces_) return file_.write(piece);
    platform::AtomicFile next{path_, cannot_write(path_)};
    next.write(piece);
    file_.close();  // Windows replaces no file that is open
    next.commit();
    replaces_ = false;
    reopen();
}

LogFile::LogFile(const std::string& path, bool append, bool compress) : file_(path) {
    if (!append) file_.replace_with_next_piece();
    if (!compress) return;
    constexpr int window_with_gzip_header = MAX_WBITS + 16;
    gzip_ = std::make_unique<z_stream>();
    if (deflateInit2(gzip_.get(), Z_BEST_SPEED, Z_DEFLATED, window_with_gzip_header, MAX_MEM_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK) {
        throw std::runtime_error{cannot_write(path) + ": zlib does not start"};
    }
}

LogFile::~LogFile() {
    if (!gzip_) return;
    try {
        file_.append(deflated("", Z_FINISH));
    } catch (const std::exception&) {
        // Every line is in the file already, and only gzip's checksum is missing.
    }
    deflateEnd(gzip_.get());
}

std::string LogFile::deflated(std::string_view lines, int flush) {
    gzip_->next_in = reinterpret_cast<const Bytef*>(lines.data());
    gzip_->avail_in = static_cast<uInt>(lines.size());
    std::string packed;
    do {
        std::array<char, 4096> chunk;
        gzip_->next_out = reinterpret_cast<Bytef*>(chunk.data());
        gzip_->avail_out = chunk.size();
        deflate(gzip_.get(), flush);
        packed.append(chunk.data(), chunk.size() - gzip_->avail_out);
    } while (gzip_->avail_out == 0);
    return packed;
}

void LogFile::write(std::string_view lines) {
    if (!lines.empty()) file_.append(gzip_ ? deflated(lines, Z_SYNC_FLUSH) : lines);
}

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

    const std::string unended = read_lines(file_->path(), file_->size(), [&](std::string_view line) {
        const auto found = missing_.find(std::string{line});
        if (found != missing_.end() && --found->second == 0) missing_.erase(found);
    });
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
