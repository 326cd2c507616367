// The loops of merel.arrays. That module makes the arrays, so this one needs no numpy.
#include <fmt/format.h>
#include <nanobind/ndarray.h>

#include <cstring>

#include "engine/eval/evaluator.hpp"
#include "engine/rules/symmetry.hpp"
#include "protocol/bindings/python/native/tables.hpp"
#include "protocol/notation/position_fields.hpp"
#include "protocol/session/sampler.hpp"

namespace merel::python {
namespace {

// merel.arrays.POSITION. Pairs are White's and Black's.
struct Row {
    std::array<std::int8_t, point_count> stones{};
    std::array<std::int8_t, 2> hands{};
    std::array<std::array<std::int8_t, 2>, 2> bans{};
    std::uint8_t whites_turn = 0;
    std::uint8_t padding = 0;
    std::int32_t clock = 0;
};

// merel.arrays.LABEL.
struct Label {
    std::uint8_t exact = 0;
    std::int8_t wdl = 0;
    std::int16_t plies = -1;
};

// The bytes of an array, which need not be aligned.
using Input = nb::ndarray<const std::uint8_t, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

template <typename T>
nb::bytearray bytes_of(const std::vector<T>& items) {
    return nb::bytearray(items.data(), items.size() * sizeof(T));
}

Row row_of_setup(const Setup& setup) {
    Row row{.whites_turn = setup.position.side() == Side::white, .clock = setup.clock};
    for (const Side side : {Side::white, Side::black}) {
        for (const Point point : Points{setup.position.stones(side)})
            row.stones[index_of(point)] = side == Side::white ? 1 : -1;
        row.hands[index_of(side)] = static_cast<std::int8_t>(setup.position.hand(side));
        const auto number = [](Point point) {
            return static_cast<std::int8_t>(point == Point::none ? 0 : index_of(point));
        };
        row.bans[index_of(side)] = {number(setup.position.ban(side).from), number(setup.position.ban(side).to)};
    }
    return row;
}

Result<Setup> setup_of_row(const Row& row, Variant variant) {
    PositionFields fields{
        .variant = variant, .side = row.whites_turn != 0 ? Side::white : Side::black, .clock = row.clock};
    bool fits = row.clock >= 0 && row.clock <= max_clock;
    for (int point = 0; point < point_count; ++point) {
        fields.stones[0] |= Bitboard{row.stones[point] == 1} << point;
        fields.stones[1] |= Bitboard{row.stones[point] == -1} << point;
        fits &= std::abs(row.stones[point]) <= 1;
    }
    for (const int side : {0, 1}) {
        const auto [from, to] = row.bans[side];
        fields.hands[side] = row.hands[side];  // NOLINT(bugprone-signed-char-misuse): a number
        fits &= row.hands[side] >= 0 && row.hands[side] <= stones_of(variant) && std::min(from, to) >= 0 &&
                std::max(from, to) < point_count;
        if (from != 0 || to != 0) fields.bans[side] = {point_at(from), point_at(to)};
    }
    if (!fits) {
        return Error{fmt::format("stones must be -1, 0 or 1, hands 0 to {}, bans 0 to 23, and the clock 0 to {}",
                                 stones_of(variant), max_clock)};
    }
    auto setup = fields.setup();
    const auto is_kept = [&](Side side) { return setup->position.ban(side) == fields.bans[index_of(side)]; };
    if (setup && !(is_kept(Side::white) && is_kept(Side::black))) return Error{"it bars a slide that cannot be barred"};
    return setup;
}

// Without the GIL.
template <typename Make>
auto map_rows(const Input& bytes, Variant variant, const Make& make) {
    std::vector<std::invoke_result_t<Make, Setup>> made(bytes.size() / sizeof(Row));
    for_each_index(made.size(), [&](std::size_t index) {
        Row row;
        std::memcpy(static_cast<void*>(&row), bytes.data() + index * sizeof row, sizeof row);
        const auto setup = setup_of_row(row, variant);
        if (!setup) refuse(fmt::format("at index {}: {}", index, setup.error().message));
        made[index] = make(*setup);
    });
    return made;
}

nb::bytearray encode(const nb::iterable& positions, const Rules& rules, const nb::callable& check) {
    std::vector<Row> rows;
    for (const Query& query : read_queries(rules, positions, check)) rows.push_back(row_of_setup(query.setup));
    return bytes_of(rows);
}

nb::bytearray sample(const Tables& tables, nb::handle count, nb::handle seed, const std::vector<std::string>& names) {
    std::vector<tables::TableId> named;
    named.reserve(names.size());
    for (const std::string& name : names)
        named.push_back(or_refuse(parse_table_name(name, "each of tables", tables.rules)));
    constexpr std::int64_t most_rows = 100'000'000;
    std::vector<Row> rows(integer_of(count, "count", 0, most_rows));
    const std::uint64_t start = integer_of(seed, "seed", 0, std::numeric_limits<std::int64_t>::max());
    try {
        Sampler sampler{tables.folder, tables.rules, named, start};
        for_each_index(rows.size(), [&](std::size_t index) { rows[index] = row_of_setup({sampler.draw()}); });
    } catch (const std::runtime_error& lack) {
        refuse(lack.what());
    }
    return bytes_of(rows);
}

nb::bytearray labels(const Tables& tables, const Input& rows, bool with_plies) {
    const auto made = map_rows(rows, tables.rules.variant, [&](const Setup& setup) {
        const std::optional<ValueParts> value = answer(tables, {setup}, with_plies);
        if (!value) return Label{};
        const int plies = with_plies ? std::get<1>(*value).value_or(-1) : -1;
        return Label{1, static_cast<std::int8_t>(std::get<0>(*value)), static_cast<std::int16_t>(plies)};
    });
    tables.warn();
    return bytes_of(made);
}

nb::bytearray images(const Input& rows, const Rules& rules) {
    return bytes_of(map_rows(rows, rules.variant, [](const Setup& setup) {
        std::array<Row, symmetry_count> all;
        for (int symmetry = 0; symmetry < symmetry_count; ++symmetry)
            all[symmetry] = row_of_setup({transform(setup.position, symmetry), setup.clock});
        return all;
    }));
}

nb::bytearray keys(const Input& rows, const Rules& rules) {
    return bytes_of(map_rows(rows, rules.variant,
                             [](const Setup& setup) { return Position::without_side(canonical(setup.position).key); }));
}

nb::bytearray scores(const Input& rows, const Rules& rules) {
    const Evaluator evaluator{rules.variant};
    return bytes_of(map_rows(rows, rules.variant,
                             [&](const Setup& setup) { return static_cast<std::int16_t>(evaluator(setup, rules)); }));
}

}  // namespace

void bind_arrays(nb::module_& module) {
    module.def("encode_rows", encode)
        .def("sample_rows", sample)
        .def("label_rows", labels)
        .def("row_images", images)
        .def("row_keys", keys)
        .def("row_scores", scores)
        .def("row_fens",
             [](const Input& rows, const Rules& rules) {
                 return map_rows(rows, rules.variant, [](const Setup& setup) { return to_text(setup); });
             })
        .def("point_image", [](int point, int symmetry) { return index_of(transform(point_at(point), symmetry)); });
}

}  // namespace merel::python
