// Xlib's macros clash with other headers, so this file stays out of unity builds.
#include "desktop.hpp"

#include "support/process.hpp"

#include <X11/Xlib.h>
#include <X11/Xutil.h>

#include <array>
#include <stdexcept>

namespace motes::test {
namespace {

struct Connection {
    Display* const server;

    explicit Connection(const std::string& display) : server(XOpenDisplay(display.c_str())) {
        if (server == nullptr) throw std::runtime_error("cannot open the display " + display);
    }
    Connection(const Connection&) = delete;
    ~Connection() { XCloseDisplay(server); }

    Atom atom(const char* name) const { return XInternAtom(server, name, False); }

    void send(Window window, const char* type, std::array<unsigned long, 5> words) const {
        XEvent message{.xclient = {.type = ClientMessage, .window = window, .message_type = atom(type), .format = 32}};
        std::copy(words.begin(), words.end(), message.xclient.data.l);
        XSendEvent(server, window, False, NoEventMask, &message);
    }
};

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
    const Connection x(display);
    const Window source = XCreateSimpleWindow(x.server, DefaultRootWindow(x.server), 0, 0, 1, 1, 0, 0, 0);
    constexpr unsigned long version = 5;
    XSetSelectionOwner(x.server, x.atom("XdndSelection"), source, CurrentTime);
    x.send(window, "XdndEnter", {source, version << 24, x.atom("text/uri-list")});
    x.send(window, "XdndPosition", {source, 0, 700UL << 16 | 300, CurrentTime, x.atom("XdndActionCopy")});
    x.send(window, "XdndDrop", {source, 0, CurrentTime});
    return eventually([&] {
        while (XPending(x.server) > 0) {
            XEvent event;
            XNextEvent(x.server, &event);
            if (event.type == SelectionRequest) answer_request(x.server, event.xselectionrequest, uris);
            if (event.type == ClientMessage && event.xclient.message_type == x.atom("XdndFinished")) return true;
        }
        return false;
    });
}

void set_minimised(const std::string& display, unsigned long window, bool minimised) {
    const Connection x(display);
    const std::array<long, 2> state_and_icon{minimised ? IconicState : NormalState, None};
    XChangeProperty(x.server, window, x.atom("WM_STATE"), x.atom("WM_STATE"), 32, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(state_and_icon.data()), state_and_icon.size());
    if (!minimised) XClearArea(x.server, window, 0, 0, 0, 0, True); // the exposure that showing it would cause
}

void ask_to_close(const std::string& display, unsigned long window) {
    const Connection x(display);
    x.send(window, "WM_PROTOCOLS", {x.atom("WM_DELETE_WINDOW"), CurrentTime});
}

Image read_screen(const std::string& display) {
    const Connection x(display);
    Image screen{DisplayWidth(x.server, 0), DisplayHeight(x.server, 0), {}};
    XImage* const pixels =
        XGetImage(x.server, DefaultRootWindow(x.server), 0, 0, screen.width, screen.height, AllPlanes, ZPixmap);
    for (int row = 0; row < screen.height; ++row) {
        for (int column = 0; column < screen.width; ++column) {
            const unsigned long argb = XGetPixel(pixels, column, row) | 0xff000000;
            for (const int shift : {16, 8, 0, 24}) screen.rgba.push_back(static_cast<std::uint8_t>(argb >> shift));
        }
    }
    XDestroyImage(pixels);
    return screen;
}

} // namespace motes::test
