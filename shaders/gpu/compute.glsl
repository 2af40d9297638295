// What every kernel shares. It comes after the kernel's local size.

#if DIMENSIONS == 2
#define Vector vec2
#define BoolVector bvec2
#define in_space(vector) vec3(vector, 0.0)
#else
#define Vector vec3
#define BoolVector bvec3
#define in_space(vector) (vector)
#endif

// As in src/gpu/storage.hpp. Under std430 each is 16 bytes in two dimensions, and 32 in three.
struct Body {
    Vector position;
    float radius;
    uint species;
};

struct Motion {
    Vector velocity;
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
