#include "finds_tables.hpp"

#include "motes/discover/families.hpp"
#include "motes/io/csv.hpp"

#include <fmt/format.h>

#include <array>

namespace motes::cli {
namespace {

std::string trait_keys() {
    std::string keys;
    for (const discover::TraitColumn& column : discover::trait_columns()) keys.append(column.key).append(",");
    return keys + "kind";
}

std::string trait_cells(const discover::Find& find) {
    std::string cells;
    for (const discover::TraitColumn& column : discover::trait_columns()) {
        const double value = find.traits.*column.value;
        if (column.value != &discover::Traits::score)
            cells += fmt::format("{:.4f}", value);
        else if (find.has_score) // a program's score may be on any scale, so it keeps every digit
            cells += fmt::format("{}", value);
        cells += ",";
    }
    return cells.append(discover::kind_name(find.traits.kind));
}

} // namespace

std::string trials_header() {
    return fmt::format("trial,parent,family,seed,outcome,{},name,error\n", trait_keys());
}

std::string trial_row(const discover::Find& find) {
    constexpr auto outcomes = std::to_array<std::string_view>({"completed", "dropped", "overflowed", "failed"});
    const discover::Ancestry& ancestry = find.ancestry;
    return fmt::format("{},{},{},{},{},{},{},{}\n", find.trial,
                       ancestry.parent > 0 ? std::to_string(ancestry.parent) : "",
                       ancestry.family != nullptr ? ancestry.family->name : "", find.sample.scene.seed,
                       outcomes.at(static_cast<std::size_t>(find.outcome)), trait_cells(find),
                       io::csv_cell(find.scene.name), io::csv_cell(find.failure));
}

std::string finds_header() {
    return fmt::format("rank,file,{},name,trial,confirmed\n", trait_keys());
}

std::string find_row(std::size_t rank, std::string_view file, const discover::Find& find) {
    return fmt::format("{},{},{},{},{},{:d}\n", rank, file, trait_cells(find), io::csv_cell(find.scene.name),
                       find.trial, find.is_confirmation);
}

} // namespace motes::cli
