#include "motes/io/particle_table.hpp"

#include "readers.hpp"
#include "scene/scene_draft.hpp"
#include "text/cells.hpp"
#include "text/table_rows.hpp"

#include "motes/core/engine.hpp"
#include "motes/io/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace motes::io {
namespace {

/// One pass over a table.
class ParticleReader {
public:
    /// If `may_add_species`, the scene gains those that the table names and it lacks.
    ParticleReader(const Input& input, Scene& scene, bool may_add_species, NumberReader& numbers)
        : input_(input), rows_(input), scene_(scene), may_add_species_(may_add_species), numbers_(numbers) {}

    Particles read() {
        if (!rows_.find_header())
            refuse(input_.name(), 0,
                   "there is no header row with the columns x and y; allowed: id, species, x, y, vx, vy, radius");
        Particles particles;
        while (rows_.next()) {
            if (particles.size() == max_particles) refuse_particle_count(input_.name());
            particles.push_back(read_row(static_cast<std::uint32_t>(particles.size())));
        }
        // Only a comma-separated file, whose writer must quote either kind, leaves the mark in doubt.
        if (rows_.separator() == ',' && !numbers_.unsettled().empty())
            refuse(input_.name(), 0,
                   in_quotes(numbers_.unsettled()) + " may hold a decimal comma or a thousands separator; save the "
                                                     "table with decimal points and no thousands separators");
        return particles;
    }

private:
    Particle read_row(std::uint32_t row) {
        Particle particle;
        particle.id = rows_.has(Column::id) ? id() : row;
        particle.species = species();
        particle.position = {number(Column::x), number(Column::y)};
        particle.velocity = {number_or_zero(Column::vx), number_or_zero(Column::vy)};
        const Range radii = scene_.species[particle.species].radius;
        particle.radius = rows_.cell(Column::radius).empty()
                              ? Random::seeded(scene_.seed, particle.id).between(radii.least, radii.greatest)
                              : number(Column::radius);
        if (particle.radius < 0 || particle.radius > max_radius)
            rows_.refuse_cell(Column::radius, fmt::format("is out of range; allowed: 0 to {:g}", max_radius));
        return particle;
    }

    float number(Column column) {
        const std::optional<float> value = numbers_.read_float(rows_.cell(column));
        if (!value || std::abs(*value) > overflow_limit)
            rows_.refuse_cell(column, fmt::format("is not a number from -{0:g} to {0:g}", overflow_limit));
        return *value;
    }

    float number_or_zero(Column column) { return rows_.cell(column).empty() ? 0 : number(column); }

    std::uint32_t id() {
        // A whole number has no decimals, so "1.234" and "1,234" can only be thousands.
        const std::string_view cell = rows_.cell(Column::id);
        std::optional<double> value = whole_numbers_.read(cell);
        if (value && *value != std::floor(*value) && cell.size() > 4 && !is_digit(cell[cell.size() - 4]))
            value = std::round(*value * 1000);
        if (!value || *value < 0 || *value > UINT32_MAX || *value != std::floor(*value))
            rows_.refuse_cell(Column::id, fmt::format("is not a whole number from 0 to {}", UINT32_MAX));
        return static_cast<std::uint32_t>(*value);
    }

    std::uint32_t species() {
        if (!rows_.has(Column::species)) return 0;
        const std::string_view cell = rows_.cell(Column::species);
        if (const auto known = species_by_cell_.find(cell); known != species_by_cell_.end()) return known->second;
        const std::uint32_t found = look_up_species(cell);
        if (species_by_cell_.size() < 4 * max_species) species_by_cell_.emplace(cell, found);
        return found;
    }

    /// A number comes before a name, so that the tables Motes writes read back whatever the species are called.
    std::uint32_t look_up_species(std::string_view cell) {
        const std::size_t limit = may_add_species_ ? max_species : scene_.species.size();
        const std::optional<double> index = whole_numbers_.read(cell);
        if (index && *index >= 0 && *index < static_cast<double>(limit) && *index == std::floor(*index)) {
            const auto species = static_cast<std::uint32_t>(*index);
            while (scene_.species.size() <= species) scene_.species.push_back(default_species(scene_.species.size()));
            return species;
        }
        std::string name(cell);
        replace_all(name, "\"\"", "\"");
        if (const auto named = find_species(scene_, name)) return *named;
        if (index || name.empty() || scene_.species.size() >= limit)
            rows_.refuse_cell(Column::species, fmt::format("is not one species' name or a number from 0 to {}; {}",
                                                           limit - 1, suggestion(name, species_names(scene_))));
        scene_.species.push_back(default_species(scene_.species.size()));
        scene_.species.back().name = shortened(name, 200);
        return static_cast<std::uint32_t>(scene_.species.size() - 1);
    }

    const Input& input_;
    TableRows rows_;
    Scene& scene_;
    bool may_add_species_;
    NumberReader& numbers_;
    NumberReader whole_numbers_;
    std::map<std::string, std::uint32_t, std::less<>> species_by_cell_;
};

Particles read_particles(const Input& input, Scene& scene, bool may_add_species) {
    constexpr std::size_t shortest_row = 4; // "1,2" and a line end
    if (input.size() > shortest_row * max_particles) require_few_enough_rows(LineReader(input));
    NumberReader numbers;
    Particles particles = ParticleReader(input, scene, may_add_species, numbers).read();
    if (numbers.reconsider()) {
        particles = Particles();
        particles = ParticleReader(input, scene, may_add_species, numbers).read();
    }
    if (!std::ranges::is_sorted(particles, {}, &Particle::id)) std::ranges::sort(particles, {}, &Particle::id);
    const auto twice = std::ranges::adjacent_find(particles, {}, &Particle::id);
    if (twice != particles.end())
        refuse(input.name(), 0,
               fmt::format("id: {} is used twice; give each row its own, or leave out the column", twice->id));
    return particles;
}

/// A scene for a table that comes without one: the defaults, with its species, and room for its particles.
Scene scene_around(const std::vector<Species>& species, const Particles& particles) {
    Scene scene = default_scene(species.size());
    scene.species = species;
    for (const Particle& particle : particles)
        for (int axis = 0; axis < 2; ++axis)
            if (particle.position[axis] >= scene.space.size[axis])
                scene.space.size[axis] = std::min(1e9F, std::ceil(particle.position[axis] * 1.001F));
    scene.field.target = whole_world(scene.space).center;
    return scene;
}

} // namespace

void write_particle_table(AtomicFile& file, std::span<const Particle> particles) {
    file.write("id,species,x,y,vx,vy,radius\n");
    constexpr std::ptrdiff_t longest_row = 128;
    std::vector<char> block(1 << 16);
    char* const end = block.data() + block.size();
    char* next = block.data();
    const auto put = [&](auto number, char after) {
        next = std::to_chars(next, end, number).ptr;
        *next++ = after;
    };
    for (const Particle& particle : particles) {
        put(particle.id, ',');
        put(particle.species, ',');
        for (const float number : {particle.position.x, particle.position.y, particle.velocity.x, particle.velocity.y})
            put(number, ',');
        put(particle.radius, '\n');
        if (end - next >= longest_row) continue;
        file.write({block.data(), next});
        next = block.data();
    }
    file.write({block.data(), next});
}

Particles read_particle_table(const Input& input, const Scene& scene) {
    Scene unchanged = scene;
    return read_particles(input, unchanged, false);
}

void refuse_particle_count(std::string_view name) {
    refuse(name, 0, fmt::format("there are too many particles; allowed: up to {}", max_particles));
}

void require_few_enough_rows(LineReader lines) {
    constexpr std::size_t room_for_titles = 1000;
    std::size_t rows = 0;
    for (std::string_view line; lines.next(line);)
        if (!line.empty() && ++rows > max_particles + room_for_titles) refuse_particle_count(lines.name());
}

bool is_particle_table(const Sample& sample) {
    if (!sample.is_text) return false;
    // A scene's comment or description may name x and y too.
    const Input start(sample.input.name(), sample.text);
    TableRows rows(start);
    return !starts_like_scene(sample) && rows.find_header();
}

Contents open_particle_table(const Sample& sample) {
    const std::string& name = sample.input.name();
    if (sample.running != nullptr) return {{name, *sample.running}, read_particle_table(sample.input, *sample.running)};
    Scene found;
    if (TableRows rows(sample.input); rows.find_header() && !(rows.has(Column::species) && rows.next()))
        found.species = {default_species(0)};
    Particles particles = read_particles(sample.input, found, true);
    Scene scene = scene_around(found.species, particles);
    return {.draft = {name, std::move(scene)},
            .particles = std::move(particles),
            .notes = {"A particle table holds no rules, so the default ones are used."}};
}

} // namespace motes::io
