// A step of the build: solves the smallest endings and writes them and the openings as a source file for the engine.
#include <cstdio>
#include <sstream>

#include "engine/platform/atomic_file.hpp"
#include "engine/tables/built_in.hpp"
#include "engine/tables/folder_listing.hpp"
#include "engine/tables/solver/solver.hpp"

namespace merel::tables {
namespace {

constexpr int tight_zstd_level = 22;  // saves a quarter of these few tables, in seconds

// A string literal compiles far faster than a list of numbers.
void write_literal(std::ostream& out, Bytes bytes) {
    for (std::size_t at = 0; at < bytes.size(); at += 32) {
        std::string line = "\n\"";
        for (const std::uint8_t byte : bytes.subspan(at, std::min<std::size_t>(32, bytes.size() - at))) {
            line += '\\';
            for (const int shift : {6, 3, 0}) line += static_cast<char>('0' + (byte >> shift & 7));
        }
        out << line << '"';
    }
}

void write_folder(std::ostream& out, std::string_view function, const std::filesystem::path& folder) {
    const FolderListing listing{folder};
    if (listing.tables.empty()) throw std::runtime_error{"there are no tables in " + folder.string()};
    out << "std::span<const BuiltInFile> " << function << "() {\nstatic constexpr BuiltInFile files[]{\n";
    for (const TableName& name : listing.tables) {
        const platform::File file{folder / name.file_name(), platform::File::Mode::read};
        std::vector<std::uint8_t> bytes(file.size());
        bytes.resize(file.read_at(0, bytes));
        out << std::boolalpha << '{' << name.rules.flying << ", {" << name.id.mover << ", " << name.id.opponent << ", "
            << name.id.ply << ", Variant{" << static_cast<int>(name.id.variant) << "}}, {";
        write_literal(out, bytes);
        out << ", " << bytes.size() << "}},\n";
    }
    out << "};\nreturn files;\n}\n\n";
}

void embed_endings(const std::filesystem::path& source, const std::filesystem::path& openings) {
    const std::filesystem::path folder = source.string() + ".tables";
    std::filesystem::remove_all(folder);
    for (const Variant variant : all_variants) {
        for (const bool flying : {true, false}) {
            const Rules rules = built_in_rules({.flying = flying, .variant = variant});
            Solver{{.folder = folder,
                    .rules = rules,
                    .max_stones = built_in_stones_for(rules),
                    .zstd_level = tight_zstd_level}}
                .run();
        }
    }

    std::ostringstream out;
    out << "#include \"engine/tables/built_in.hpp\"\n\nnamespace merel::tables {\n\n";
    write_folder(out, "built_in_files", folder);
    write_folder(out, "built_in_opening_files", openings);
    out << "}\n";
    platform::replace_file(source, out.str());
    std::filesystem::remove_all(folder);
}

}  // namespace
}  // namespace merel::tables

int main(int argc, char** argv) {
    try {
        if (argc != 3) throw std::runtime_error{"give the source file to write, and the folder of the openings"};
        merel::tables::embed_endings(argv[1], argv[2]);
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "embed_endings: %s\n", error.what());
        return 1;
    }
}
