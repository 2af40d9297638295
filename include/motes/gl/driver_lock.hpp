#pragma once

namespace motes::gl {

/// Whenever llvmpipe needs a texture or buffer it looks through the queued work of every context, and in Mesa 22 it
/// does so without a lock, which crashes if another thread is drawing. So there, threads take turns.
///
/// Calls through motes/gl/api.hpp take theirs unasked. Hold a DriverLock around those that reach the driver another
/// way, such as GLFW's and ImGui's, and make none of the former meanwhile. With any other driver it does nothing.
class DriverLock {
public:
    DriverLock();
    DriverLock(const DriverLock&) = delete;
    DriverLock& operator=(const DriverLock&) = delete;
    ~DriverLock();

private:
    bool must_end_ = false;
};

/// While it lives, once its thread has waited a little for turns, it keeps the next until the end. Otherwise each of a
/// frame's many calls might wait for a long one of another thread. The thread must wait for no other meanwhile.
class DriverPriority {
public:
    DriverPriority();
    DriverPriority(const DriverPriority&) = delete;
    DriverPriority& operator=(const DriverPriority&) = delete;
    ~DriverPriority();
};

/// For load_functions(), each time that it has loaded them.
void set_taking_turns(bool takes_turns);

} // namespace motes::gl
