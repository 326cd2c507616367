#include "engine/tables/solver/output_folder.hpp"

#include <sys/file.h>

namespace merel::tables {
namespace {

constexpr std::string_view unfinished_extension = ".part";

std::filesystem::path created(const std::filesystem::path& folder) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) throw std::system_error{error, folder.string()};
    return folder;
}

void write_whole(const std::filesystem::path& path, const FileImage& image) {
    const std::filesystem::path unfinished = path.string() + std::string{unfinished_extension};
    try {
        const Descriptor file{unfinished, O_WRONLY | O_CREAT | O_EXCL};
        for (Bytes rest : image) {
            while (!rest.empty()) {
                const ssize_t written = ::write(file.number(), rest.data(), rest.size());
                if (written < 0 && errno == EINTR) continue;
                file.require(written > 0);
                rest = rest.subspan(static_cast<std::size_t>(written));
            }
        }
        file.require(fsync(file.number()) == 0);
        std::filesystem::rename(unfinished, path);
    } catch (const std::system_error& error) {
        std::error_code ignored;
        std::filesystem::remove(unfinished, ignored);
        throw std::system_error{error.code(), path.string()};
    }
}

}  // namespace

OutputFolder::OutputFolder(const std::filesystem::path& path)
    : path_(created(path)), lock_(path, O_RDONLY | O_DIRECTORY) {
    // The system drops this lock when the process ends, however it ends. Some network file systems have no such
    // locks; O_EXCL and the checksums still hold there.
    if (flock(lock_.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) throw FolderBusy{path.string()};
    for (const auto& file : std::filesystem::directory_iterator{path}) {
        if (file.path().extension() == unfinished_extension && TableName::from_file_name(file.path().stem().string())) {
            std::filesystem::remove(file.path());
        }
    }
}

void OutputFolder::write(const std::string& name, FileImage image) {
    finish_writing();
    writing_ =
        std::async(std::launch::async, [path = path_ / name, bytes = std::move(image)] { write_whole(path, bytes); });
}

void OutputFolder::finish_writing() {
    if (writing_.valid()) writing_.get();
}

}  // namespace merel::tables
