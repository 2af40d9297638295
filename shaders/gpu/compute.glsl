// What every kernel shares. It comes after the kernel's local size.

// Under std430 each is 16 bytes with no padding, as in src/gpu/storage.hpp.
struct Body {
    vec2 position;
    float radius;
    uint species;
};

struct Motion {
    vec2 velocity;
    uint rank; // the particle's place in id order
    uint id;
};

uniform uint first_group; // a kernel may be run as several dispatches
uniform uint count;       // of particles, unless the kernel says otherwise

uint group_index() {
    return first_group + gl_WorkGroupID.x;
}

uint invocation_index() {
    return group_index() * gl_WorkGroupSize.x + gl_LocalInvocationID.x;
}

// Every invocation of the group must reach it together.
void synchronise() {
    memoryBarrierShared();
    barrier();
}
