#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "tools/match/files.hpp"

struct z_stream_s;

namespace merel::match {

// The file behind -log, plain or as gzip. Either can be read up to the last write if the process is killed.
class LogFile {
public:
    // Throws std::runtime_error, as write() does.
    LogFile(const std::string& path, bool append, bool compress);
    ~LogFile();
    LogFile(const LogFile&) = delete;
    LogFile& operator=(const LogFile&) = delete;

    void write(std::string_view lines);

private:
    [[nodiscard]] std::string deflated(std::string_view lines, int flush);

    OutputFile file_;
    std::unique_ptr<z_stream_s> gzip_;
};

}  // namespace merel::match
