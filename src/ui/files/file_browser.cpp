#include "file_browser.hpp"

#include "dialog.hpp"
#include "kit/widgets.hpp"

#include "motes/io/paths.hpp"
#include "motes/io/save_folder.hpp"
#include "motes/io/text.hpp"

#include <algorithm>
#include <utility>

namespace motes::ui {
namespace {

/// As typed or pasted: perhaps in quotes, or starting with "~".
std::filesystem::path typed_path(const std::filesystem::path& folder, std::string_view text) {
    std::error_code ignored;
    if (std::filesystem::exists(folder / io::from_utf8(text), ignored)) return folder / io::from_utf8(text);
    text = io::trimmed(text);
    if (text.size() > 2 && text.front() == text.back() && (text.front() == '"' || text.front() == '\''))
        text = text.substr(1, text.size() - 2);
    if (text == "~") return io::home_folder();
    return text.starts_with("~/") ? io::home_folder() / io::from_utf8(text.substr(2)) : folder / io::from_utf8(text);
}

/// The end of a path says the most, so it is the start that is left out.
std::string fitted_path(const std::filesystem::path& folder, float width) {
    const std::string whole = io::plain_line(io::to_utf8(folder));
    std::string shown = whole;
    for (std::size_t cut = 0; text_size(shown).x > width;) {
        cut = whole.find_first_of("/\\", cut + 1);
        if (cut == std::string::npos) break;
        shown = "…" + whole.substr(cut);
    }
    return shown;
}

} // namespace

void FileBrowser::ask(Request request) {
    if (request_ || ImGui::GetTopMostPopupModal() != nullptr) return;
    name_ = request.new_name;
    extension_ = io::extension_of(io::from_utf8(name_));
    request_ = std::move(request);
    const std::filesystem::path last = io::from_utf8(studio_.preferences.text("files.folder"));
    std::error_code ignored;
    enter(std::filesystem::is_directory(last, ignored) ? last : io::home_folder());
}

std::vector<FileBrowser::Entry> FileBrowser::entries_of(const std::filesystem::path& folder,
                                                        const std::string& extension, std::error_code& error) {
    std::vector<Entry> entries;
    for (std::filesystem::directory_iterator next(folder, error), end; next != end; next.increment(error)) {
        const std::string name = io::plain_line(io::to_utf8(next->path().filename()));
        std::error_code ignored;
        const bool is_folder = next->is_directory(ignored);
        const bool is_wanted =
            next->is_regular_file(ignored) && (extension.empty() || io::extension_of(next->path()) == extension);
        if (!name.starts_with('.') && (is_folder || is_wanted))
            entries.push_back({next->path(), name, (is_folder ? "0" : "1") + io::unaccented(name), is_folder});
    }
    std::ranges::sort(entries, {}, &Entry::sort_key);
    return entries;
}

void FileBrowser::enter(const std::filesystem::path& folder) {
    folder_ = folder.lexically_normal();
    if (!folder_.has_filename()) folder_ = folder_.parent_path(); // drops a final slash
    entries_.reset();
    complaint_.clear();
    name_to_replace_.clear();
    if (!is_writing()) name_.clear();
    errands_.add([this, listed = folder_, extension = extension_] {
        std::error_code error;
        std::vector<Entry> entries = entries_of(listed, extension, error);
        return [this, listed, error, entries = std::move(entries)]() mutable {
            if (listed != folder_) return;
            entries_ = std::move(entries);
            if (error && error != std::errc::no_such_file_or_directory)
                complaint_ = "The folder cannot be read: " + error.message();
        };
    });
}

void FileBrowser::draw_places() {
    std::error_code ignored;
    const std::pair<std::string_view, std::filesystem::path> places[] = {
        {"Home", io::home_folder()},
        {"Saves", io::saves_folder()},
        {"Captures", std::filesystem::absolute(studio_.capture_folder, ignored)},
        {"Working folder", std::filesystem::current_path(ignored)}};
    const float width = share_of_line(std::size(places));
    for (const auto& [name, folder] : places) {
        if (name != places[0].first) ImGui::SameLine();
        if (button(name, io::plain_line(io::to_utf8(folder)), width)) enter(folder);
    }
    ImGui::BeginDisabled(!folder_.has_relative_path());
    if (button("Up", "The folder that holds this one")) enter(folder_.parent_path());
    ImGui::EndDisabled();
    ImGui::SameLine();
    const float room = ImGui::GetContentRegionAvail().x - px(4);
    draw_label(glm::vec2(ImGui::GetCursorScreenPos()) + glm::vec2(px(4), px(5)), room, fitted_path(folder_, room),
               theme::faint);
    ImGui::NewLine();
}

bool FileBrowser::draw_entries() {
    const float height = std::clamp(ImGui::GetIO().DisplaySize.y - px(260), px(80), px(330));
    ImGui::PushStyleColor(ImGuiCol_ChildBg, theme::well);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(4), px(4)});
    ImGui::BeginChild("entries", {0, height}, true);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, px(1)});
    const Entry* clicked = nullptr;
    ImGuiListClipper rows;
    rows.Begin(entries_ ? static_cast<int>(entries_->size()) : 0, ImGui::GetFrameHeightWithSpacing());
    while (rows.Step()) {
        for (int row = rows.DisplayStart; row < rows.DisplayEnd; ++row) {
            const Entry& entry = (*entries_)[row];
            ImGui::PushID(row);
            const bool is_chosen = !entry.is_folder && io::to_utf8(entry.path.filename()) == name_;
            if (list_item(entry.is_folder ? entry.name + "/" : entry.name, is_chosen,
                          entry.is_folder ? theme::accent : theme::hovered))
                clicked = &entry;
            ImGui::PopID();
        }
    }
    if (entries_ && entries_->empty()) note(" Nothing here");
    ImGui::PopStyleVar();
    // One click enters a folder, so the rest of a double click must not land on what is in it.
    if (ImGui::GetIO().MouseClickedCount[ImGuiMouseButton_Left] == 1) entered_by_click_ = false;
    if (entered_by_click_) clicked = nullptr;
    if (!entries_) ImGui::SetScrollY(0);
    ImGui::EndChild();
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();

    if (clicked == nullptr) return false;
    if (clicked->is_folder) {
        enter(std::filesystem::path(clicked->path));
        entered_by_click_ = true;
        return false;
    }
    const std::string name = io::to_utf8(clicked->path.filename());
    complaint_.clear();
    return std::exchange(name_, name) == name && name_ != name_to_replace_;
}

std::optional<std::filesystem::path> FileBrowser::settle_name() {
    if (io::trimmed(name_).empty()) return std::nullopt;
    std::filesystem::path file = typed_path(folder_, name_);
    std::error_code ignored;
    if (std::filesystem::is_directory(file, ignored)) {
        name_ = request_->new_name;
        enter(file);
        return std::nullopt;
    }
    if (is_writing() && io::extension_of(file) != extension_) file += extension_;
    const bool exists = std::filesystem::exists(file, ignored);
    if (!is_writing() && !exists) {
        complaint_ = "There is no such file.";
    } else if (!std::filesystem::is_directory(file.parent_path(), ignored)) {
        complaint_ = "There is no such folder.";
    } else if (is_writing() && exists && std::exchange(name_to_replace_, name_) != name_) {
        complaint_ = io::in_quotes(io::to_utf8(file.filename())) + " exists. Replace it, or give another name.";
    } else {
        return file;
    }
    return std::nullopt;
}

void FileBrowser::draw() {
    if (!request_ || !begin_dialog(request_->title, px(560))) return;
    draw_places();
    const bool double_clicked = draw_entries();
    const std::string before = name_;
    dialog_field("File name or path", name_);
    if (name_ != before) complaint_.clear();
    if (!complaint_.empty()) paragraph(complaint_, theme::warm);
    studio_.gui.probe.report("dialog.complaint", complaint_);

    const bool replaces = !name_.empty() && name_ == name_to_replace_;
    const Answer answer = dialog_buttons(replaces ? "Replace" : is_writing() ? "Export" : "Open", !replaces);
    const bool accepted = answer == Answer::accept || double_clicked;
    const std::optional<std::filesystem::path> file = accepted ? settle_name() : std::nullopt;
    end_dialog(file || answer == Answer::cancel);
    if (file) {
        studio_.preferences.set("files.folder", io::to_utf8(file->parent_path()));
        studio_.notices.attempt([&] { request_->on_chosen(*file); });
    }
    if (file || answer == Answer::cancel) request_.reset();
}

} // namespace motes::ui
