#include "tools/match/files.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <memory>
#include <thread>

#include "engine/platform/atomic_file.hpp"
#include "protocol/text/line_splitter.hpp"

namespace merel::match {
namespace {

// Not gzopen(), which takes no UTF-8 name on Windows.
class GzipWriter {
public:
    explicit GzipWriter(std::shared_ptr<OutputFile> file) : file_(std::move(file)) {
        constexpr int window_with_header = MAX_WBITS + 16;
        if (deflateInit2(&stream_, Z_BEST_SPEED, Z_DEFLATED, window_with_header, MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY) !=
            Z_OK)
            throw std::runtime_error{cannot_write(file_->path()) + ": zlib does not start"};
    }

    ~GzipWriter() {
        try {
            write("", Z_FINISH);
        } catch (const std::exception&) {
            // Every line is in the file already, and only gzip's checksum is missing.
        }
        deflateEnd(&stream_);
    }

    void write(std::string_view text, int flush) {
        stream_.next_in = reinterpret_cast<const Bytef*>(text.data());
        stream_.avail_in = static_cast<uInt>(text.size());
        do {
            std::array<char, 4096> chunk;
            stream_.next_out = reinterpret_cast<Bytef*>(chunk.data());
            stream_.avail_out = chunk.size();
            deflate(&stream_, flush);
            file_->append({chunk.data(), chunk.size() - stream_.avail_out});
        } while (stream_.avail_out == 0);
    }

private:
    std::shared_ptr<OutputFile> file_;
    z_stream stream_{};
};

}  // namespace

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

std::function<void(std::string_view)> open_log(const Config& config) {
    const auto file = std::make_shared<OutputFile>(config.log.file);
    if (!config.log.append && !config.resume) file->replace_with_next_piece();
    const auto gzip = config.compresses_log ? std::make_shared<GzipWriter>(file) : nullptr;
    return [file, gzip](std::string_view lines) {
        if (!lines.empty()) gzip ? gzip->write(lines, Z_SYNC_FLUSH) : file->append(lines);
    };
}

}  // namespace merel::match
