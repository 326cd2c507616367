#include "tools/analyse/output.hpp"

#include <atomic>
#include <csignal>
#include <cstdio>
#include <utility>

#include "protocol/text/unicode.hpp"

namespace merel::analyse {
namespace {

constexpr std::size_t buffer_bytes = std::size_t{64} << 10;

std::atomic<const char*> file_to_remove{nullptr};

void remove_file_and_end(int signal) {
    if (const char* const path = file_to_remove) std::remove(path);
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

void remove_on(int signal) {
    if (std::signal(signal, remove_file_and_end) == SIG_IGN) std::signal(signal, SIG_IGN);  // as nohup asks
}

void remove_if_interrupted(const char* path) {
    file_to_remove = path;
    remove_on(SIGINT);
    remove_on(SIGTERM);
#if defined(SIGHUP) && defined(SIGXFSZ)
    remove_on(SIGHUP);
    std::signal(SIGXFSZ, SIG_IGN);  // a limit on file sizes is then an error like a full disk
#endif
}

void require_standard_output(bool written) {
    if (!written) platform::throw_system_error("cannot write to standard output");
}

}  // namespace

Output::~Output() { file_to_remove = nullptr; }

void Output::write(std::string_view text) {
    if (path_.empty()) return require_standard_output(std::fwrite(text.data(), 1, text.size(), stdout) == text.size());
    if (!file_) {
        unfinished_path_ = file_.emplace(path_, "cannot write to " + printable(path_)).unfinished_path().string();
        if (!unfinished_path_.empty()) remove_if_interrupted(unfinished_path_.c_str());
    }
    buffer_ += text;
    if (buffer_.size() >= buffer_bytes) flush();
}

void Output::flush() {
    if (path_.empty()) return require_standard_output(std::fflush(stdout) == 0);
    if (file_) file_->write(std::exchange(buffer_, {}));
}

void Output::commit() {
    flush();
    if (file_) file_->commit();
}

}  // namespace merel::analyse
