#include "tools/match/log_file.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <array>

namespace merel::match {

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

void LogFile::write(std::string_view lines) { file_.append(gzip_ ? deflated(lines, Z_SYNC_FLUSH) : lines); }

}  // namespace merel::match
