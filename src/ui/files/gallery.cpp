#include "gallery.hpp"

#include "dialog.hpp"
#include "kit/widgets.hpp"

#include "motes/io/paths.hpp"

#include <fmt/format.h>

#include <utility>

namespace motes::ui {

Gallery::Gallery(Studio& studio, const io::AutosaveSlot& slot, Open open)
    : studio_(studio), open_(std::move(open)),
      saves_(studio, Shelf::Naming::by_file, [] { return io::saves_in(io::saves_folder()); }),
      autosaves_(studio, Shelf::Naming::by_scene, [&slot] { return slot.left_behind(); }),
      offers_(!studio.source_given) {}

void Gallery::update() {
    saves_.update();
    autosaves_.update();
    if (!studio_.world.snapshot().history.undo_label.empty()) offers_ = false; // the user has moved on
}

void Gallery::draw_saves() {
    if (saves_.items().empty()) note("Nothing yet. Each save is kept here, and none overwrites another.");
    draw_cards(saves_);
}

void Gallery::draw_autosaves() {
    note(autosaves_.items().empty() ? "The last world of each window will be kept here."
                                    : "The last world of each earlier window. Save one to keep it for good.");
    draw_cards(autosaves_);
}

void Gallery::draw_cards(Shelf& shelf) {
    shelf.keep_fresh();
    const float width = share_of_line(2);
    for (std::size_t place = 0; Shelf::Item & item : shelf.items()) {
        if (place++ % 2 != 0) ImGui::SameLine();
        ImGui::PushID(io::to_utf8(item.file.path).c_str());
        ImGui::BeginGroup();
        draw_card(shelf, item, width);
        ImGui::EndGroup();
        ImGui::PopID();
    }
}

void Gallery::draw_card(Shelf& shelf, Shelf::Item& item, float width) {
    const float side = px(22);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, px(2)});
    if (picture_card(item.name, item.name + "\n" + item.facts, item.picture.get(), width)) open_(item.file.path);
    if (ImGui::IsItemVisible()) shelf.look_at(item);

    const bool is_save = &shelf == &saves_;
    const float room = width - (is_save ? 2 * side : side);
    const bool is_damaged = !item.facts.empty() && !item.is_sound;
    ImGui::PushFont(studio_.gui.fonts().small);
    draw_label(glm::vec2(ImGui::GetCursorScreenPos()) + glm::vec2(px(7), px(4)), room - px(7),
               is_damaged ? "Cannot be read" : item.age(), is_damaged ? theme::warm : theme::faint);
    ImGui::PopFont();
    ImGui::Dummy({room, side});
    ImGui::SameLine();
    if (is_save) {
        if (icon_button(icon::pencil, "rename " + item.name, "Rename", false, side))
            question_ = {Question::Kind::rename, item.file.path, item.name};
        ImGui::SameLine();
    }
    if (icon_button(icon::bin, "delete " + item.name, "Delete", false, side))
        question_ = {Question::Kind::remove, item.file.path, item.name};
    ImGui::PopStyleVar();
}

void Gallery::ask_name(Question& question) {
    if (!begin_dialog("Rename the save", px(360))) return;
    dialog_field("New name", question.name);
    if (!question.complaint.empty()) paragraph(question.complaint, theme::warm);
    studio_.gui.probe.report("dialog.complaint", question.complaint);
    Answer answer = dialog_buttons("Rename");
    try {
        if (answer == Answer::accept) io::rename_save(question.file, question.name);
    } catch (const std::runtime_error& error) {
        question.complaint = error.what();
        answer = Answer::none;
    }
    end_dialog(answer != Answer::none);
    if (answer != Answer::none) question_.reset();
}

void Gallery::ask_to_remove(const Question& question) {
    if (!begin_dialog("Delete the save?", px(360))) return;
    paragraph(fmt::format("“{}” will be gone for good.", question.name));
    const Answer answer = dialog_buttons("Delete", false);
    std::error_code error;
    if (answer == Answer::accept) std::filesystem::remove(question.file, error);
    if (error) studio_.notices.warn(fmt::format("{}: cannot delete: {}", io::to_utf8(question.file), error.message()));
    end_dialog(answer != Answer::none);
    if (answer != Answer::none) question_.reset();
}

void Gallery::draw_offer() {
    if (autosaves_.items().empty()) return;
    Shelf::Item& last = autosaves_.items().front();
    autosaves_.look_at(last);
    if (last.file.modified > launched_) offers_ = false; // from a window that closed after this one opened
    if (!offers_ || !last.is_sound) return;

    begin_floating("offer", {ImGui::GetIO().DisplaySize.x - px(12), px(70)}, {1, 0}, px(250));
    heading("Carry on where you left off?");
    bool taken = picture_card(last.name, last.facts, last.picture.get(), share_of_line(1));
    note(fmt::format("Autosaved {}.\nIt stays on the Files tab.", last.age()));
    const float width = share_of_line(2);
    if (button("Not now", "Stay with this world", width)) offers_ = false;
    ImGui::SameLine();
    taken |= button("Restore", "Open the world as you left it", width, true);
    ImGui::End();
    if (!taken) return;
    offers_ = false;
    open_(last.file.path);
}

void Gallery::draw_overlay() {
    if (offers_) draw_offer();
    if (!question_) return;
    if (question_->kind == Question::Kind::rename)
        ask_name(*question_);
    else
        ask_to_remove(*question_);
    if (question_) return;
    saves_.refresh();
    autosaves_.refresh();
}

} // namespace motes::ui
