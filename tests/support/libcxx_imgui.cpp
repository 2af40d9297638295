// For scripts/check-conda. Linux's ImGui takes libstdc++'s strings, so a build with libc++ needs these two of its own.
#include <imgui.h>
#include <imgui_stdlib.h>

bool ImGui::InputTextWithHint(const char* label, const char* hint, std::string* text, ImGuiInputTextFlags flags,
                              ImGuiInputTextCallback /*callback*/, void* /*user_data*/) {
    std::string buffer = *text;
    buffer.resize(text->size() + 4096); // room for what one frame can type
    const bool edited = InputTextWithHint(label, hint, buffer.data(), buffer.size(), flags);
    text->assign(buffer.c_str());
    return edited;
}

bool ImGui::InputText(const char* label, std::string* text, ImGuiInputTextFlags flags,
                      ImGuiInputTextCallback /*callback*/, void* /*user_data*/) {
    return InputTextWithHint(label, nullptr, text, flags);
}
