#pragma once

#include <filesystem>
#include <future>
#include <stdexcept>

#include "engine/platform/file.hpp"
#include "engine/tables/solver/packing.hpp"

namespace merel::tables {

class FolderBusy : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// A folder that one solve at a time writes to. A file gets its name only when all of it is on the disk.
// Failures throw std::system_error.
class OutputFolder {
public:
    // Creates it if need be, and clears away what a killed solve left. Throws FolderBusy.
    explicit OutputFolder(const std::filesystem::path& path);

    // In the background, one file at a time; a failure is thrown by the next call to either method.
    void write(const std::string& name, FileImage image);
    void finish_writing();

private:
    std::filesystem::path path_;
    platform::File lock_;
    std::future<void> writing_;  // after lock_, so that it ends before the lock is released
};

}  // namespace merel::tables
