#include "engine/tables/solver/output_folder.hpp"

#include "engine/platform/atomic_file.hpp"

namespace merel::tables {
namespace {

std::filesystem::path created(const std::filesystem::path& folder) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) throw std::system_error{error, folder.string()};
    return folder;
}

void write_whole(const std::filesystem::path& path, const FileImage& image) {
    std::error_code absent;
    std::filesystem::remove(path, absent);  // whatever has the name is no sound table
    platform::AtomicFile file{path};
    for (const auto& piece : image) file.write({reinterpret_cast<const char*>(piece.data()), piece.size()});
    file.commit();
}

}  // namespace

OutputFolder::OutputFolder(const std::filesystem::path& path)
    : path_(created(path)), lock_(path, platform::File::Mode::folder) {
    if (!lock_.try_lock()) throw FolderBusy{path.string()};
    for (const auto& file : std::filesystem::directory_iterator{path}) {
        const std::string name = file.path().filename().string();
        const std::string table = name.substr(0, name.find('.') + file_extension.size());
        if (name.ends_with(".part") && TableName::from_file_name(table)) std::filesystem::remove(file.path());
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
