#include "engine/pocket/writer/writer.hpp"

#include "engine/platform/atomic_file.hpp"
#include "engine/pocket/pocket_file.hpp"
#include "engine/pocket/writer/assembly.hpp"
#include "engine/pocket/writer/encoder.hpp"
#include "engine/pocket/writer/plies_trainer.hpp"
#include "engine/pocket/writer/table_loader.hpp"

namespace merel::pocket {
namespace {

// Of the time: taking samples, then learning from them. The rest is the tables'.
constexpr double sampling = 0.04;
constexpr double learning_part = 0.12;

std::uint64_t checksum_of(std::string_view bytes) { return tables::checksum_of(as_bytes(bytes)); }

std::string name_of(tables::TableId id) { return tables::TableName{id, usual_rules}.file_name() + ".done"; }

}  // namespace

std::vector<tables::TableId> stored_tables(std::optional<int> max_stones) {
    std::vector<tables::TableId> ids = tables::all_tables(usual_rules.variant);
    std::erase_if(ids, [&](tables::TableId id) {
        return !is_stored(id) || (max_stones && (id.is_placing() || id.mover + id.opponent > *max_stones));
    });
    return ids;
}

Writer::Writer(WriteOptions options)
    : options_(std::move(options)), parts_(std::filesystem::path{options_.file} += ".parts"), lock_(parts_) {
    for (const tables::TableId id : options_.tables) {
        largest_ = std::max(largest_, tables::TableIndex{id}.size());
        entries_ += tables::TableIndex{id}.size();
    }
}

// The samples take the most, while their vector grows.
std::uint64_t Writer::memory_needed() const {
    return std::uint64_t{largest_} * TableLoader::work_tables + entries_ / 4 + (100 << 20);
}

std::uint64_t Writer::disk_needed() const { return entries_ / 32 + (20 << 20); }

// A part ends in a checksum of itself and of what it was made from.
std::optional<std::string> Writer::find_part(const std::string& name, std::uint64_t recipe) const {
    if (!std::filesystem::exists(parts_ / name)) return std::nullopt;
    const platform::File file{parts_ / name, platform::File::Mode::read};
    std::string bytes(file.size(), '\0');
    bytes.resize(file.read_at(0, {reinterpret_cast<std::uint8_t*>(bytes.data()), bytes.size()}));
    std::string part = bytes.substr(0, bytes.size() - std::min(bytes.size(), sizeof recipe));
    if (!bytes.ends_with(bytes_of(checksum_of(part) ^ recipe))) return std::nullopt;
    return part;
}

void Writer::keep_part(const std::string& name, std::uint64_t recipe, std::string_view bytes) const {
    platform::replace_file(parts_ / name, std::string{bytes}.append(bytes_of(checksum_of(bytes) ^ recipe)));
}

void Writer::run(const OnWriteProgress& on_progress) {
    const auto report = [&](std::optional<tables::TableId> id, double done) {
        if (on_progress) on_progress(id, done);
    };
    const auto share_of = [&](tables::TableId id) {
        return tables::TableIndex{id}.size() / static_cast<double>(entries_);
    };
    TableLoader loader{options_.folder, usual_rules, largest_, options_.threads};

    const auto networks = std::make_unique<Networks>();
    networks->results = *options_.network;
    std::uint64_t recipe =
        checksum_of(bytes_of(networks->results)) + platform::scramble(options_.seed) + format_version;
    for (const tables::TableId id : options_.tables) recipe = platform::scramble(recipe) + id.number();
    if (const auto kept = find_part("network", recipe); kept && kept->size() == sizeof(Weights)) {
        std::memcpy(&networks->plies, kept->data(), sizeof(Weights));
    } else {
        PliesTrainer trainer{options_.seed};
        double sampled = 0;
        for (const tables::TableId id : options_.tables) {
            report(id, sampling * sampled);
            trainer.take_samples(loader.load(id), options_.threads);
            sampled += share_of(id);
        }
        networks->plies =
            *trainer.train(networks->results, [&](double part) { report({}, sampling + learning_part * part); });
        keep_part("network", recipe, bytes_of(networks->plies));
    }

    recipe += checksum_of(bytes_of(networks->plies));
    const Guesser guesser{*networks};
    std::vector<std::string> encoded;
    double done = sampling + learning_part;
    for (const tables::TableId id : options_.tables) {
        const double share = (1 - sampling - learning_part) * share_of(id);
        std::optional<std::string> part = find_part(name_of(id), recipe + id.number());
        if (!part) {
            part = encode_table(loader.load(id), guesser, options_.threads,
                                [&](double its_part) { report(id, done + share * its_part); });
            keep_part(name_of(id), recipe + id.number(), *part);
        }
        encoded.push_back(std::move(*part));
        done += share;
    }
    platform::replace_file(options_.file, assemble(*networks, encoded));
    PocketFile{Source::of_file(options_.file)}.check_shards();
    std::filesystem::remove_all(parts_);
}

}  // namespace merel::pocket
