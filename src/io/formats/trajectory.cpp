#include "motes/io/trajectory.hpp"

#include "particle_rows.hpp"

#include "motes/core/assert.hpp"
#include "motes/io/paths.hpp"

#include <fmt/format.h>

#include <bit>

namespace motes::io {

struct TrajectoryFormat {
    std::string_view extension;
    /// For a file of so many rows. Its length does not depend on them.
    std::string (*header)(const TrajectoryFrame& frame, std::uint64_t rows);
    void (*write)(const Sink& sink, const TrajectoryFrame& frame);
    bool header_counts_rows = false;
};

namespace {

/// Calls `put(RowWriter&, particle, position)`, with an unwrapped position in double precision.
template <class Put>
void write_frame_rows(const Sink& sink, const TrajectoryFrame& frame, Put put) {
    const std::span<const Particle> particles = frame.particles;
    if (frame.unwrapped)
        write_rows(sink, particles.size(),
                   [&](RowWriter& row, std::size_t index) { put(row, particles[index], frame.unwrapped(index)); });
    else
        write_rows(sink, particles.size(),
                   [&](RowWriter& row, std::size_t index) { put(row, particles[index], particles[index].position); });
}

std::string csv_header(const TrajectoryFrame& frame, std::uint64_t) {
    return fmt::format("step,time,{}", particle_table_header(frame.space.dimensions()));
}

void write_csv_frame(const Sink& sink, const TrajectoryFrame& frame) {
    const std::string start = step_and_time(frame.state) + ",";
    write_frame_rows(sink, frame, [&](RowWriter& row, const Particle& particle, auto position) {
        row.text(start);
        put_table_row(row, particle, position, frame.space.dimensions());
    });
}

/// ASE takes only chemical symbols for species. Past the last element it has X.
std::string_view element_symbol(std::size_t species) {
    constexpr std::string_view symbols = "H HeLiBeB C N O F NeNaMgAlSiP S ClArK CaScTiV CrMnFeCoNiCuZnGaGeAsSeBrKr"
                                         "RbSrY ZrNbMoTcRuRhPdAgCdInSnSbTeI XeCsBaLaCePrNdPmSmEuGdTbDyHoErTmYbLu"
                                         "HfTaW ReOsIrPtAuHgTlPbBiPoAtRnFrRaAcThPaU NpPuAmCmBkCfEsFmMdNoLr"
                                         "RfDbSgBhHsMtDsRgCnNhFlMcLvTsOgX ";
    return symbols.substr(std::min(2 * species, symbols.size() - 2), 2);
}

void write_xyz_frame(const Sink& sink, const TrajectoryFrame& frame) {
    const Space& space = frame.space;
    const char wraps = space.boundary == Boundary::wrap ? 'T' : 'F';
    // A flat world is 1 deep, so that a reader's volume is its area. Without a point, the time would be an integer.
    sink(fmt::format("{}\nLattice=\"{} 0 0 0 {} 0 0 0 {}\" "
                     "Properties=species:S:1:pos:R:3:velo:R:3:radius:R:1:id:I:1:species_index:I:1 "
                     "pbc=\"{} {} {}\" step={} time={:.6e}\n",
                     frame.particles.size(), space.size.x, space.size.y, space.is_flat() ? 1 : space.depth, wraps,
                     wraps, space.is_flat() ? 'F' : wraps, frame.state.step, frame.state.time));
    write_frame_rows(sink, frame, [](RowWriter& row, const Particle& particle, auto position) {
        row.text(element_symbol(particle.species));
        row.text(" ");
        for (int axis = 0; axis < 3; ++axis) row.number(position[axis], ' ');
        for (int axis = 0; axis < 3; ++axis) row.number(particle.velocity[axis], ' ');
        row.number(particle.radius, ' ');
        row.number(particle.id, ' ');
        row.number(particle.species, '\n');
    });
}

/// Version 1.0 of the format that numpy.lib.format describes.
std::string npy_header(const TrajectoryFrame& frame, std::uint64_t rows) {
    std::string fields;
    const auto add = [&](std::string_view name, std::string_view type) {
        fields += fmt::format("('{}', '{}{}'), ", name, std::endian::native == std::endian::little ? '<' : '>', type);
    };
    const std::string_view axes = frame.space.is_flat() ? "xy" : "xyz";
    add("step", "i8");
    add("time", "f8");
    add("id", "u4");
    add("species", "i4");
    for (const char axis : axes) add({&axis, 1}, frame.unwrapped ? "f8" : "f4");
    for (const char axis : axes) add(std::string{'v', axis}, "f4");
    add("radius", "f4");

    constexpr std::size_t length = 5 * 64 - 10; // after the first ten bytes; the data start at a multiple of 64
    const std::string text = fmt::format("{{'descr': [{}], 'fortran_order': False, 'shape': ({},), }}", fields, rows);
    MOTES_ASSERT(text.size() < length);
    const std::string start{'\x93', 'N', 'U', 'M', 'P', 'Y', 1, 0, length % 256, length / 256};
    return start + text + std::string(length - 1 - text.size(), ' ') + "\n";
}

void write_npy_frame(const Sink& sink, const TrajectoryFrame& frame) {
    // The lambda has its own copies, which the compiler knows that a row's bytes do not change.
    write_frame_rows(sink, frame,
                     [step = frame.state.step, time = frame.state.time,
                      has_z = !frame.space.is_flat()](RowWriter& into, const Particle& particle, auto position) {
                         RowWriter row = into;
                         row.binary(step);
                         row.binary(time);
                         row.binary(particle.id);
                         row.binary(particle.species);
                         row.binary(position.x);
                         row.binary(position.y);
                         if (has_z) row.binary(position.z);
                         row.binary(particle.velocity.x);
                         row.binary(particle.velocity.y);
                         if (has_z) row.binary(particle.velocity.z);
                         row.binary(particle.radius);
                         into = row;
                     });
}

const TrajectoryFormat* find_trajectory_format(std::string_view extension) {
    static constexpr TrajectoryFormat formats[] = {
        {".csv", csv_header, write_csv_frame},
        {".xyz", [](const TrajectoryFrame&, std::uint64_t) { return std::string(); }, write_xyz_frame},
        {".npy", npy_header, write_npy_frame, true},
    };
    const auto* const found = std::ranges::find(formats, extension, &TrajectoryFormat::extension);
    return found == std::end(formats) ? nullptr : found;
}

} // namespace

bool is_trajectory_extension(std::string_view extension) {
    return find_trajectory_format(extension) != nullptr;
}

TrajectoryWriter::TrajectoryWriter(const std::filesystem::path& file)
    : format_(find_trajectory_format(extension_of(file))), file_(std::in_place, file),
      sink_([this](std::string_view bytes) { file_->append(bytes); }) {
    MOTES_ASSERT(format_ != nullptr);
}

TrajectoryWriter::TrajectoryWriter(Sink sink) : format_(find_trajectory_format(".csv")), sink_(std::move(sink)) {}

void TrajectoryWriter::add(const TrajectoryFrame& frame) {
    if (!has_begun_) sink_(format_->header(frame, 0));
    has_begun_ = true;
    format_->write(sink_, frame);
    rows_ += frame.particles.size();
    if (file_) file_->checkpoint(format_->header_counts_rows ? format_->header(frame, rows_) : "");
}

std::string step_and_time(const State& state) {
    return fmt::format("{},{:.7g}", state.step, state.time);
}

} // namespace motes::io
