// Xlib's macros clash with other headers, so this file stays out of unity builds.
#include "drop.hpp"

#include "support/process.hpp"

#include <X11/Xlib.h>

#include <array>
#include <memory>

namespace motes::test {
namespace {

void answer_request(Display* server, const XSelectionRequestEvent& request, const std::string& text) {
    XChangeProperty(server, request.requestor, request.property, request.target, 8, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(text.data()), static_cast<int>(text.size()));
    XEvent answer{.xselection = {.type = SelectionNotify,
                                 .requestor = request.requestor,
                                 .selection = request.selection,
                                 .target = request.target,
                                 .property = request.property,
                                 .time = request.time}};
    XSendEvent(server, request.requestor, False, NoEventMask, &answer);
}

} // namespace

bool drop_on(const std::string& display, unsigned long window, const std::string& uris) {
    const std::unique_ptr<Display, int (*)(Display*)> connection(XOpenDisplay(display.c_str()), XCloseDisplay);
    Display* const server = connection.get();
    if (server == nullptr) return false;
    const auto atom = [&](const char* name) { return XInternAtom(server, name, False); };
    const Window source = XCreateSimpleWindow(server, DefaultRootWindow(server), 0, 0, 1, 1, 0, 0, 0);
    const auto send = [&](const char* type, std::array<unsigned long, 5> words) {
        XEvent message{.xclient = {.type = ClientMessage, .window = window, .message_type = atom(type), .format = 32}};
        std::copy(words.begin(), words.end(), message.xclient.data.l);
        XSendEvent(server, window, False, NoEventMask, &message);
    };
    constexpr unsigned long version = 5;
    XSetSelectionOwner(server, atom("XdndSelection"), source, CurrentTime);
    send("XdndEnter", {source, version << 24, atom("text/uri-list")});
    send("XdndPosition", {source, 0, 700UL << 16 | 300, CurrentTime, atom("XdndActionCopy")});
    send("XdndDrop", {source, 0, CurrentTime});
    return eventually([&] {
        while (XPending(server) > 0) {
            XEvent event;
            XNextEvent(server, &event);
            if (event.type == SelectionRequest) answer_request(server, event.xselectionrequest, uris);
            if (event.type == ClientMessage && event.xclient.message_type == atom("XdndFinished")) return true;
        }
        return false;
    });
}

} // namespace motes::test
