// Presets of Sandbox Science's Particle Life: JSON with a matrix, two tables of radii and colours, each optional.
#include "readers.hpp"
#include "scene/parameter_values.hpp"
#include "text/line_reader.hpp"

#include "motes/core/edit.hpp"
#include "motes/io/text.hpp"

#include <fmt/format.h>

#include <cmath>

namespace motes::io {
namespace {

class SandboxPreset {
public:
    explicit SandboxPreset(const Input& input)
        : name_(input.name()), root_(parse_json(name_, LineReader(input).rest())) {
        if (root_.find("matrices") == nullptr && root_.find("colors") == nullptr)
            fail("this JSON is not a Sandbox Science preset: it has no \"matrices\" or \"colors\"");
        if (const Node* const version = root_.find("v"); version != nullptr && version->whole != 1)
            fail(fmt::format("v: version {} of Sandbox Science's presets is unknown; allowed: 1",
                             version->description()));
    }

    /// Checked as the scene's parameter would be.
    [[nodiscard]] std::optional<PairTable> table(const char* key, const char* scene_key) const {
        const Node* const node = within("matrices", key);
        if (node == nullptr || node->kind == Node::Kind::other) return std::nullopt;
        ParameterInfo parameter = *find_parameter(scene_key);
        parameter.legal.least = std::min(parameter.legal.least, 0.0);
        try {
            return std::get<PairTable>(read_value(parameter, PairTable(), *node));
        } catch (const BadValue& bad) {
            fail(fmt::format("matrices.{}: {}", key, bad.message));
        }
    }

    [[nodiscard]] std::vector<Color> colors() const {
        std::vector<Color> colors;
        const Node* const list = root_.find("colors");
        if (list == nullptr) return colors;
        if (list->children.size() > max_species)
            fail(fmt::format("colors: there are {}; allowed: up to {}", list->children.size(), max_species));
        for (const Node& node : list->children) {
            const std::optional<Color> color = parse_color(trimmed(node.text));
            if (!color)
                fail(fmt::format("colors: {} is not allowed; give a colour such as \"#ff6633\"", node.description()));
            colors.push_back(*color);
        }
        return colors;
    }

    [[nodiscard]] std::string meta(const char* key) const {
        const Node* const node = within("meta", key);
        const auto longest = static_cast<std::size_t>(find_parameter(key)->legal.greatest);
        return node == nullptr ? "" : std::string(shortened(node->text, longest));
    }

    [[nodiscard]] bool has_settings() const { return root_.find("settings") != nullptr; }
    [[noreturn]] void fail(std::string_view message) const { refuse(name_, 0, message); }

private:
    [[nodiscard]] const Node* within(const char* section, const char* key) const {
        const Node* const table = root_.find(section);
        return table == nullptr ? nullptr : table->find(key);
    }

    std::string name_;
    Node root_;
};

/// That program's defaults: 0.7 of the speed is kept in each step of 1/60 s, and radii are drawn about 18 and 48.
Scene sandbox_scene(std::size_t species) {
    Scene scene = default_scene(species);
    scene.space.damping = static_cast<float>(-60 * std::log(0.7));
    scene.time.dt = 1.0F / 60;
    scene.forces.strength = 60;
    scene.forces.repulsion_radius = PairTable(18);
    scene.forces.attraction_radius = PairTable(48);
    for (Species& kind : scene.species) kind.count = static_cast<std::uint32_t>(12'000 / species);
    return scene;
}

void set_radii(Forces& forces, const PairTable& least, PairTable greatest, std::vector<std::string>& notes) {
    for (float& reach : greatest.values()) reach = std::max(reach, 1e-3F);
    forces.repulsion_radius = least;
    forces.attraction_radius = std::move(greatest);
    order_radii(forces);
    if (forces.repulsion_radius != least)
        notes.emplace_back("Where a least radius was not below the greatest, it was lowered.");
}

} // namespace

bool is_json(const Sample& sample) {
    std::size_t start = sample.text.find_first_not_of(" \t\n");
    while (start != std::string::npos && sample.text.compare(start, 2, "//") == 0)
        start = sample.text.find_first_not_of(" \t\n", sample.text.find('\n', start));
    if (!sample.is_text || start == std::string::npos || sample.text[start] != '{') return false;
    const std::size_t next = sample.text.find_first_not_of(" \t\n", start + 1);
    return next == std::string::npos || sample.text[next] != '{'; // a matrix may be in braces
}

Contents open_sandbox_preset(const Sample& sample) {
    const SandboxPreset preset(sample.input);
    std::optional<PairTable> matrix = preset.table("forces", "forces.matrix");
    std::optional<PairTable> least = preset.table("minRadius", "forces.repulsion_radius");
    std::optional<PairTable> greatest = preset.table("maxRadius", "forces.attraction_radius");
    const std::vector<Color> colors = preset.colors();
    if (least.has_value() != greatest.has_value() ||
        (least && (least->is_single() || least->side() != greatest->side())))
        preset.fail("matrices: minRadius and maxRadius go together, each with a row for each species");
    if (!matrix && !least) {
        if (colors.empty()) preset.fail("the preset holds no forces, radii or colours");
        return color_contents(sample, colors);
    }
    const std::size_t species = matrix ? matrix->side() : least->side();
    if ((least && least->side() != species) || (!colors.empty() && colors.size() != species))
        preset.fail(fmt::format("the forces, radii and colours must all be for the same {} species", species));

    std::vector<std::string> notes{
        "Imported from Sandbox Science. Its presets hold no friction or counts, so its default "
        "friction and about 12,000 particles are used."};
    Scene scene = sandbox_scene(species);
    scene.name = preset.meta("name");
    scene.description = preset.meta("description");
    if (matrix) scene.forces.matrix = std::move(*matrix);
    if (least) set_radii(scene.forces, *least, std::move(*greatest), notes);
    for (std::size_t index = 0; index < colors.size(); ++index) scene.species[index].color = colors[index];
    if (!matrix) notes.emplace_back("It has no forces, so a matrix was drawn at random.");
    if (!least) notes.emplace_back("It has no radii, so every pair has 18 and 48.");
    if (preset.has_settings()) notes.emplace_back("Its \"settings\" were left out.");
    return {.draft = {sample.input.name(), std::move(scene)}, .notes = std::move(notes)};
}

} // namespace motes::io
