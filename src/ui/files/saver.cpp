#include "saver.hpp"

#include "thumbnail.hpp"

#include "motes/io/paths.hpp"
#include "motes/io/text.hpp"

#include <fmt/format.h>

namespace motes::ui {

Saver::Saver(Studio& studio, std::function<void()> on_saved)
    : studio_(studio), on_saved_(std::move(on_saved)), slot_(io::state_folder() / "autosaves"), errands_(studio) {}

Saver::Moment Saver::write_world(Runner::Haste haste, Write write) {
    Viewport& viewport = studio_.viewport;
    auto copying = std::make_shared<std::packaged_task<World(const Session&)>>(
        [](const Session& session) { return session.simulation().world(); });
    // A camera that fits the world is left out, so that the world fits whatever window opens it.
    const std::optional<View> view = viewport.is_fitted() ? std::nullopt : std::optional(viewport.goal());
    const float uncovered = 1 - studio_.uncovered_corner.x / static_cast<float>(std::max(studio_.window.pixels().x, 1));
    Errands::Errand errand = [world = copying->get_future().share(), picture = viewport.renderer().read(), uncovered,
                              view, write = std::move(write)] {
        return write(world.get(), {view, thumbnail_of(picture, uncovered)});
    };
    const std::uint64_t task =
        studio_.world.runner().post([copying](Session& session, const CancelFlag&) { (*copying)(session); }, haste);
    errands_.add(std::move(errand));
    return {task, studio_.world.snapshot().state.step, viewport.goal()};
}

void Saver::save() {
    studio_.world.end_gesture();
    write_world(Runner::Haste::urgent, [this](const World& world, const io::SaveExtras& extras) {
        return [this, name = io::to_utf8(io::add_save(io::saves_folder(), world, extras).stem())] {
            studio_.notices.say(fmt::format("Saved as “{}”, on the Files tab.", name));
            on_saved_();
        };
    });
}

void Saver::export_to(const std::filesystem::path& file, const io::WorldFormat& format) {
    studio_.world.end_gesture();
    write_world(Runner::Haste::urgent, [this, file, &format](const World& world, const io::SaveExtras& extras) {
        io::AtomicFile output(file);
        format.write(output, world, extras);
        output.commit();
        return [this, file] {
            studio_.notices.say("Wrote " + io::plain_line(io::to_utf8(file)));
            on_saved_();
        };
    });
}

void Saver::autosave(Runner::Haste haste) {
    last_autosave_ = Clock::now();
    autosaved_ = write_world(haste, [this](const World& world, const io::SaveExtras& extras) -> Errands::Sequel {
        try {
            io::save_world(slot_.claim(), world, extras);
        } catch (const std::exception& error) {
            return [this, reason = std::string(error.what())] {
                autosaved_.reset();
                studio_.notices.warn("The autosave failed. " + reason);
            };
        }
        slot_.tidy();
        return nullptr;
    });
}

void Saver::update() {
    errands_.deliver();
    if (errands_.is_busy() || Clock::now() - last_autosave_ < std::chrono::duration<double>(autosave_seconds())) return;
    const Snapshot& snapshot = studio_.world.snapshot();
    // Patient, or a world whose steps take longer than the period would never finish one.
    if (autosaved_ != Moment{snapshot.tasks_done, snapshot.state.step, studio_.viewport.goal()})
        autosave(Runner::Haste::patient);
}

void Saver::quit() {
    autosave(Runner::Haste::urgent);
    finish();
}

void Saver::finish() {
    if (!errands_.is_busy()) return;
    Runner& runner = studio_.world.runner();
    runner.set_paused(true);
    while (errands_.is_busy()) {
        runner.latest(); // cuts a long step short
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
        errands_.deliver();
    }
}

double Saver::autosave_seconds() const {
    return studio_.preferences.number("autosave.seconds", usual_autosave_seconds, autosave_bounds.least,
                                      autosave_bounds.greatest);
}

void Saver::set_autosave_seconds(double seconds) {
    studio_.preferences.set("autosave.seconds", seconds);
}

} // namespace motes::ui
