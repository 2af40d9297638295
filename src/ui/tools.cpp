#include "tools.hpp"

#include "motes/core/geometry.hpp"
#include "motes/measure/clusters.hpp"
#include "motes/simulation/brushes.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <map>
#include <utility>

namespace motes::ui {
namespace {

std::size_t tool_named(std::string_view name, std::size_t fallback = 0) {
    const auto found = std::ranges::find(all_tools(), name, &Tool::name);
    return found != all_tools().end() ? static_cast<std::size_t>(found - all_tools().begin()) : fallback;
}

/// A brush with no icon of its own gets a plain one.
Icon icon_of(const BrushTool& brush) {
    static const std::map<std::string_view, Icon> icons{
        {"Add", icon::add},     {"Erase", icon::erase}, {"Move", icon::move},      {"Attract", icon::attract},
        {"Repel", icon::repel}, {"Stir", icon::stir},   {"Repaint", icon::repaint}};
    const auto found = icons.find(brush.name);
    return found != icons.end() ? found->second : icon::brush;
}

std::vector<Tool> list_tools() {
    std::vector<Tool> tools{
        {Tool::Kind::look, "Pan", "Drag to move the camera. Click a creature to follow it.", icon::pointer}};
    for (std::size_t index = 0; index < brush_tools().size(); ++index) {
        const BrushTool& brush = brush_tools()[index];
        tools.push_back({Tool::Kind::brush, brush.name, brush.help, icon_of(brush), static_cast<BrushKind>(index)});
    }
    tools.push_back({Tool::Kind::copy, "Copy", "Click a creature to copy it.", icon::copy});
    tools.push_back({Tool::Kind::stamp, "Stamp", "Click to put down the creature that was copied.", icon::stamp});
    return tools;
}

} // namespace

std::span<const Tool> all_tools() {
    static const std::vector<Tool> tools = list_tools();
    return tools;
}

Tools::Tools(Studio& studio) : on_button{0, tool_named("Repel")}, studio_(studio) {
    const std::size_t keyed = std::min<std::size_t>(all_tools().size(), 10);
    for (std::size_t index = 0; index < keyed; ++index)
        studio.shortcuts.push_back({GLFW_KEY_0 + static_cast<int>((index + 1) % 10), 0, index == 0 ? "1 … 9, 0" : "",
                                    "Choose a tool", [this, index] { on_button[0] = index; }});
}

void Tools::act() {
    const ImGuiIO& io = ImGui::GetIO();
    if (species && *species >= studio_.world.scene().species.size()) species.reset();
    if (pick_) resolve_pick();
    if (stroke_ && !io.MouseDown[stroke_->button]) end_stroke();
    if (!ImGui::IsMousePosValid() || (!stroke_ && io.WantCaptureMouse)) return;

    const glm::vec2 pointer = io.MousePos;
    for (int button = 0; button < 3 && !stroke_; ++button)
        if (ImGui::IsMouseClicked(button)) begin_stroke(button);
    if (stroke_) continue_stroke(pointer);
    if (io.MouseWheel != 0 && io.KeyCtrl)
        radius = std::clamp(radius * std::pow(1.15F, io.MouseWheel), 2.0F, 1000.0F);
    else if (io.MouseWheel != 0)
        studio_.viewport.zoom_about(pointer, std::pow(1.25F, io.MouseWheel));
    aim_field(pointer);
    draw_pointer(stroke_ ? *stroke_->tool : all_tools()[on_button[0]], pointer);
}

void Tools::begin_stroke(int button) {
    const glm::vec2 pointer = ImGui::GetIO().MousePos;
    const Tool& tool = all_tools()[button == ImGuiMouseButton_Middle ? 0 : on_button[static_cast<std::size_t>(button)]];
    stroke_ = Stroke{button, &tool, pointer, pointer};
    const glm::vec2 point = studio_.viewport.to_world(pointer);
    if (tool.kind == Tool::Kind::copy) pick_ = Pick{&tool, point};
    if (tool.kind != Tool::Kind::stamp) return;
    if (copied_)
        studio_.world.perform(command::Stamp{copied_, point});
    else
        studio_.notices.say("Copy a creature first, with the tool beside this one.");
}

void Tools::continue_stroke(glm::vec2 pointer) {
    Stroke& stroke = *stroke_;
    stroke.dragged |= glm::distance(pointer, stroke.start) > px(4);
    if (stroke.tool->kind == Tool::Kind::brush) {
        constexpr double dab_interval = 1.0 / 30; // seconds
        studio_.window.wake();
        const bool is_due = studio_.world.is_settled() && ImGui::GetTime() - stroke.last_dab >= dab_interval;
        if (stroke.last_dab < 0 || is_due) paint(pointer);
    }
    if (stroke.tool->kind == Tool::Kind::look && stroke.dragged)
        studio_.viewport.pan(pointer - std::exchange(stroke.last, pointer));
}

void Tools::paint(glm::vec2 pointer) {
    Stroke& stroke = *stroke_;
    const Viewport& viewport = studio_.viewport;
    Brush brush{.kind = stroke.tool->brush,
                .center = viewport.to_world(pointer),
                .radius = px(radius) / viewport.pixels_per_length(),
                .strength = strength,
                .species = species};
    const glm::vec2 from = viewport.to_world(stroke.last);
    const Stroking stroking = tool_of(brush.kind).stroking;
    if (stroking == Stroking::held) {
        studio_.world.perform(command::Hold{brush});
    } else if (stroking == Stroking::dragged) {
        brush.shift = brush.center - from;
        brush.center = from;
        if (pointer != stroke.last) studio_.world.perform(command::Dab{brush});
    } else {
        // A quick drag leaves no gaps.
        const int dabs =
            std::clamp(static_cast<int>(std::ceil(glm::distance(from, brush.center) / brush.radius)), 1, 8);
        const glm::vec2 stride = (brush.center - from) / static_cast<float>(dabs);
        brush.center = from;
        for (int dab = 0; dab < dabs; ++dab) {
            brush.center += stride;
            studio_.world.perform(command::Dab{brush});
        }
    }
    stroke.last = pointer;
    stroke.last_dab = ImGui::GetTime();
}

void Tools::end_stroke() {
    // The last stretch of a stroke may have been waiting for a slow world.
    const glm::vec2 pointer = ImGui::GetIO().MousePos;
    if (stroke_->tool->kind == Tool::Kind::brush && ImGui::IsMousePosValid() && pointer != stroke_->last)
        paint(pointer);
    const Stroke stroke = *std::exchange(stroke_, std::nullopt);
    if (stroke.tool->kind == Tool::Kind::brush && tool_of(stroke.tool->brush).stroking == Stroking::held)
        studio_.world.perform(command::Hold{});
    if (stroke.tool->kind == Tool::Kind::look && !stroke.dragged)
        pick_ = Pick{stroke.tool, studio_.viewport.to_world(stroke.start)};
}

void Tools::resolve_pick() {
    const Snapshot& snapshot = studio_.world.snapshot();
    if (!snapshot.particles) return studio_.world.runner().request_particles();
    const Pick pick = *std::exchange(pick_, std::nullopt);
    Viewport& viewport = studio_.viewport;
    Particles creature =
        measure::creature_at(snapshot.scene, *snapshot.particles, pick.point, px(20) / viewport.pixels_per_length());
    if (pick.tool->kind == Tool::Kind::look) {
        if (creature.empty()) return viewport.stop_following();
        viewport.follow(creature);
        return studio_.notices.say(fmt::format("Following {} particles. Esc lets go.", creature.size()));
    }
    if (creature.empty()) return studio_.notices.say("There is no creature there.");
    const glm::vec2 center = measure::center_of(creature);
    for (Particle& particle : creature) particle.position -= center;
    studio_.notices.say(fmt::format("Copied {} particles. Click to stamp them.", creature.size()));
    copied_ = std::make_shared<Particles>(std::move(creature));
    std::ranges::replace(on_button, tool_named("Copy"), tool_named("Stamp"));
}

void Tools::aim_field(glm::vec2 pointer) {
    const Scene& scene = studio_.world.scene();
    const HistoryStatus& history = studio_.world.snapshot().history;
    if ((!scene.field.enabled && !scene.look.field_arrows) || history.now < history.last) return;
    glm::vec2 target = studio_.viewport.to_world(pointer);
    if (scene.space.boundary == Boundary::wrap) target = confined(scene.space, target);
    if (target == scene.field.target || studio_.world.snapshot().tasks_done < aiming_task_) return;
    const auto aim = [target](Session& session, const CancelFlag&) { session.perform(command::AimField{target}); };
    aiming_task_ = studio_.world.runner().post(aim, Runner::Haste::patient);
}

void Tools::draw_pointer(const Tool& tool, glm::vec2 pointer) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    if (tool.kind != Tool::Kind::look) studio_.gui.cursor = Cursor::cross;
    if (tool.kind == Tool::Kind::look && stroke_ && stroke_->dragged) studio_.gui.cursor = Cursor::hand;
    const std::vector<Species>& kinds = studio_.world.scene().species;
    if (tool.kind == Tool::Kind::brush) {
        list.AddCircle(pointer, px(radius), IM_COL32(0, 0, 0, 90), 64, px(3));
        list.AddCircle(pointer, px(radius), packed(species ? kinds[*species].color : rgb(0xffffff), 190), 64, px(1));
    }
    if (tool.kind != Tool::Kind::stamp || !copied_) return;
    constexpr std::size_t most_previewed = 1500;
    const float scale = studio_.viewport.pixels_per_length();
    for (std::size_t index = 0; index < copied_->size(); index += copied_->size() / most_previewed + 1) {
        const Particle& particle = (*copied_)[index];
        list.AddCircleFilled(pointer + particle.position * glm::vec2(scale, -scale),
                             std::max(px(1), particle.radius * scale),
                             packed(kinds[particle.species % kinds.size()].color, 130), 8);
    }
}

} // namespace motes::ui
