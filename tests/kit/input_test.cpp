#include "kit/glfw.hpp"
#include "kit/imgui.hpp"
#include "kit/imgui_input.hpp"

#include "support/catch.hpp"

using namespace motes::ui;

namespace {

/// Two buttons above a text field, with no window. Its events all arrive at once, as they do during a slow frame.
class Form {
public:
    static constexpr glm::vec2 first_button{50, 15}, second_button{50, 55}, field{50, 85}, nothing{150, 250};

    Form() {
        ImGui::CreateContext();
        ImGui::GetIO().IniFilename = nullptr;
        ImGui::GetIO().DisplaySize = {400, 300};
        ImGui::GetIO().ConfigMacOSXBehaviors = false;
        unsigned char* pixels = nullptr;
        ImGui::GetIO().Fonts->GetTexDataAsAlpha8(&pixels, nullptr, nullptr);
        finish();
    }
    Form(const Form&) = delete;
    ~Form() { ImGui::DestroyContext(); }

    void click(glm::vec2 position) {
        events.insert(events.end(), {event::Pointer{position}, event::Button{0, true}, event::Button{0, false}});
    }
    void press(int code, int modifiers = 0) {
        events.insert(events.end(),
                      {event::Key{code, true, false, modifiers}, event::Key{code, false, false, modifiers}});
    }
    /// Small letters only.
    void type(std::string_view letters) {
        for (const char letter : letters) {
            press(GLFW_KEY_A + (letter - 'a'));
            events.insert(events.end() - 1, event::Text{static_cast<char32_t>(letter)});
        }
    }
    /// Returns how many frames the events took.
    int finish() {
        int frames = 0;
        for (; !events.empty(); ++frames) draw();
        draw();
        draw();
        return frames;
    }

    std::deque<Event> events;
    std::string clicks, text;
    std::vector<int> presses;
    float scrolled = 0;

private:
    void draw() {
        feed_imgui(events, input_);
        ImGui::NewFrame();
        for (const event::Key& key : input_.presses) presses.push_back(key.code);
        scrolled += ImGui::GetIO().MouseWheel;
        ImGui::SetNextWindowPos({0, 0});
        ImGui::SetNextWindowSize({400, 300});
        ImGui::Begin("form", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
        if (ImGui::Button("1", {100, 30})) clicks += '1';
        if (ImGui::Button("2", {100, 30})) clicks += '2';
        ImGui::InputText("##field", &text);
        ImGui::End();
        ImGui::Render();
    }

    FrameInput input_;
};

} // namespace

TEST_CASE("Every click of a slow frame lands where it was made") {
    Form form;
    for (const glm::vec2 place : {Form::first_button, Form::second_button, Form::second_button, Form::first_button})
        form.click(place);
    form.events.emplace_back(event::Pointer{Form::nothing});
    form.finish();
    CHECK(form.clicks == "1221");
}

TEST_CASE("Typing and editing in a slow frame keep their order, and typed letters are not shortcuts") {
    Form form;
    form.click(Form::field);
    form.type("wrong");
    form.events.emplace_back(event::Key{GLFW_KEY_RIGHT_CONTROL, true, false, 0});
    form.press(GLFW_KEY_A, GLFW_MOD_CONTROL);
    form.events.emplace_back(event::Key{GLFW_KEY_RIGHT_CONTROL, false, false, GLFW_MOD_CONTROL});
    form.type("moxx");
    form.press(GLFW_KEY_BACKSPACE);
    form.press(GLFW_KEY_BACKSPACE);
    form.type("ts");
    form.press(GLFW_KEY_LEFT);
    form.type("e");
    form.finish();
    CHECK(form.text == "motes");
    CHECK(form.presses ==
          std::vector{GLFW_KEY_RIGHT_CONTROL, GLFW_KEY_A, GLFW_KEY_BACKSPACE, GLFW_KEY_BACKSPACE, GLFW_KEY_LEFT});
}

TEST_CASE("Every shortcut of a slow frame is seen, in order") {
    Form form;
    form.type("mmr");
    CHECK(form.finish() == 6);
    CHECK(form.presses == std::vector{GLFW_KEY_M, GLFW_KEY_M, GLFW_KEY_R});
}

TEST_CASE("A run of moves, of wheel notches or of typed letters takes one frame") {
    Form form;
    form.events.assign(100, event::Pointer{Form::nothing});
    form.events.insert(form.events.end(), 5, event::Wheel{{0, 1}});
    CHECK(form.finish() == 2);
    CHECK(form.scrolled == 5);

    form.click(Form::field);
    form.finish();
    form.type("particles");
    CHECK(form.finish() == 1);
    CHECK(form.text == "particles");
}
