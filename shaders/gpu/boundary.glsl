#include "space.glsl"
#include "species.glsl"
#include "status.glsl"
#include "walls.glsl"

uniform float overflow_limit;

// Compares bits, since GLSL lets a compiler assume that nothing is NaN.
bool within_limit(Vector values) {
    return all(lessThan(floatBitsToUint(values) & 0x7fffffffu, floatBitsToUint(Vector(overflow_limit))));
}

// The walls and then the boundary, for a body that has come from `start`.
void apply_boundary(Vector start, inout Body body, inout Vector velocity, bool bounces) {
    if (!within_limit(body.position) || !within_limit(velocity)) {
        atomicOr(status.overflowed, 1u);
        start = body.position = velocity = Vector(0.0); // the step will be thrown away
    }
    if (has_walls && species_table[body.species].inverse_mass > 0.0) {
        carry(start, velocity, body.position - start, body.radius);
        body.position = start;
    }
    if (bounces || !is_solid()) confine(body.position, velocity, body.radius);
}
