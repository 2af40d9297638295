#include "imgui_input.hpp"

#include "glfw.hpp"
#include "imgui.hpp"

#include <algorithm>
#include <array>

namespace motes::ui {
namespace {

struct EditingKey {
    int code;
    ImGuiKey imgui;
};

constexpr std::array<EditingKey, 18> editing_keys{{{GLFW_KEY_TAB, ImGuiKey_Tab},
                                                   {GLFW_KEY_LEFT, ImGuiKey_LeftArrow},
                                                   {GLFW_KEY_RIGHT, ImGuiKey_RightArrow},
                                                   {GLFW_KEY_UP, ImGuiKey_UpArrow},
                                                   {GLFW_KEY_DOWN, ImGuiKey_DownArrow},
                                                   {GLFW_KEY_HOME, ImGuiKey_Home},
                                                   {GLFW_KEY_END, ImGuiKey_End},
                                                   {GLFW_KEY_INSERT, ImGuiKey_Insert},
                                                   {GLFW_KEY_DELETE, ImGuiKey_Delete},
                                                   {GLFW_KEY_BACKSPACE, ImGuiKey_Backspace},
                                                   {GLFW_KEY_ENTER, ImGuiKey_Enter},
                                                   {GLFW_KEY_ESCAPE, ImGuiKey_Escape},
                                                   {GLFW_KEY_A, ImGuiKey_A},
                                                   {GLFW_KEY_C, ImGuiKey_C},
                                                   {GLFW_KEY_V, ImGuiKey_V},
                                                   {GLFW_KEY_X, ImGuiKey_X},
                                                   {GLFW_KEY_Y, ImGuiKey_Y},
                                                   {GLFW_KEY_Z, ImGuiKey_Z}}};

struct Modifiers {
    bool control, shift, alt, super;
};

// ImGui has had an input queue since 1.87; before that, the program wrote its state.
#if IMGUI_VERSION_NUM >= 18800
void send_pointer(ImGuiIO& io, glm::vec2 position) {
    io.AddMousePosEvent(position.x, position.y);
}
void send_button(ImGuiIO& io, const event::Button& button) {
    io.AddMouseButtonEvent(button.index, button.down);
}
void send_wheel(ImGuiIO& io, glm::vec2 notches) {
    io.AddMouseWheelEvent(notches.x, notches.y);
}
void send_key(ImGuiIO& io, const EditingKey& key, bool down) {
    io.AddKeyEvent(key.imgui, down);
}
void send_modifiers(ImGuiIO& io, Modifiers held) {
    io.AddKeyEvent(ImGuiMod_Ctrl, held.control);
    io.AddKeyEvent(ImGuiMod_Shift, held.shift);
    io.AddKeyEvent(ImGuiMod_Alt, held.alt);
    io.AddKeyEvent(ImGuiMod_Super, held.super);
}
#else
void send_pointer(ImGuiIO& io, glm::vec2 position) {
    io.MousePos = position;
}
void send_button(ImGuiIO& io, const event::Button& button) {
    io.MouseDown[button.index] = button.down;
}
void send_wheel(ImGuiIO& io, glm::vec2 notches) {
    io.MouseWheelH += notches.x;
    io.MouseWheel += notches.y;
}
void send_key(ImGuiIO& io, const EditingKey& key, bool down) {
    io.KeysDown[key.code] = down;
}
void send_modifiers(ImGuiIO& io, Modifiers held) {
    io.KeyCtrl = held.control;
    io.KeyShift = held.shift;
    io.KeyAlt = held.alt;
    io.KeySuper = held.super;
}
#endif

/// Takes events until one would hide, or be misread beside, those already taken for this frame.
class Feeder {
public:
    explicit Feeder(FrameInput& input) : input_(input) {}

    bool operator()(const event::Pointer& pointer) {
        if (clicked_ || scrolled_) return false;
        send_pointer(io_, pointer.position.value_or(glm::vec2(-FLT_MAX)));
        return moved_ = true;
    }
    bool operator()(const event::Button& button) {
        if (moved_ || clicked_ || pressed_ || typed_) return false;
        send_button(io_, button);
        return clicked_ = true;
    }
    bool operator()(const event::Wheel& wheel) {
        if (moved_ || clicked_) return false;
        send_wheel(io_, wheel.notches);
        return scrolled_ = true;
    }
    bool operator()(const event::Text& text) {
        if (clicked_ || edited_) return false;
        io_.AddInputCharacter(text.character);
        return typed_ = true;
    }
    bool operator()(const event::Key& key) {
        // The Text event says all that there is to say about a letter that is typed into a field.
        const bool is_typed = io_.WantTextInput && key.code <= GLFW_KEY_WORLD_2 && !input_.held[key.code] &&
                              (key.modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) == 0;
        if (is_typed && !clicked_ && !pressed_) return true;
        if (clicked_ || scrolled_ || pressed_ || typed_ || (key.down && released_)) return false;
        const int code = key.code == GLFW_KEY_KP_ENTER ? GLFW_KEY_ENTER : key.code;
        (key.down ? pressed_ : released_) = true;
        if (key.down) input_.presses.push_back(key);
        std::bitset<512>& held = input_.held;
        held[code] = key.down;
        const auto either = [&](int left) { return held[left] || held[left + 4]; }; // the right-hand key is 4 on
        send_modifiers(io_, {either(GLFW_KEY_LEFT_CONTROL), either(GLFW_KEY_LEFT_SHIFT), either(GLFW_KEY_LEFT_ALT),
                             either(GLFW_KEY_LEFT_SUPER)});
        const auto found = std::ranges::find(editing_keys, code, &EditingKey::code);
        if (found != editing_keys.end()) send_key(io_, *found, key.down);
        edited_ = key.down && io_.WantTextInput;
        return true;
    }
    bool operator()(const event::Drop& drop) {
        input_.dropped.insert(input_.dropped.end(), drop.files.begin(), drop.files.end());
        return true;
    }

private:
    ImGuiIO& io_ = ImGui::GetIO();
    FrameInput& input_;
    bool moved_ = false, clicked_ = false, scrolled_ = false, pressed_ = false, released_ = false, typed_ = false;
    bool edited_ = false; // a key has acted on a text field
};

} // namespace

void prepare_imgui_input() {
#if IMGUI_VERSION_NUM >= 18800
    ImGui::GetIO().ConfigInputTrickleEventQueue = false;
#else
    for (const EditingKey& key : editing_keys) ImGui::GetIO().KeyMap[key.imgui] = key.code;
#endif
}

void feed_imgui(std::deque<Event>& events, FrameInput& input) {
    input.presses.clear();
    input.dropped.clear();
    Feeder feeder(input);
    while (!events.empty() && std::visit(feeder, events.front())) events.pop_front();
}

} // namespace motes::ui
