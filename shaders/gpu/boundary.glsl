#include "space.glsl"
#include "status.glsl"

uniform float overflow_limit;

// Compares bits, since GLSL lets a compiler assume that nothing is NaN.
bool within_limit(Vector values) {
    return all(lessThan(floatBitsToUint(values) & 0x7fffffffu, floatBitsToUint(Vector(overflow_limit))));
}

void apply_boundary(inout Body body, inout Vector velocity, bool bounces) {
    if (!within_limit(body.position) || !within_limit(velocity)) {
        atomicOr(status.overflowed, 1u);
        body.position = velocity = Vector(0.0); // the step will be thrown away
    }
    if (!wraps && !bounces) return;
    Vector inside = confined(body.position, body.radius);
    BoolVector heading_out = greaterThan(sign(body.position - inside) * velocity, Vector(0.0));
    if (!wraps) velocity = mix(velocity, -wall_bounce * velocity, heading_out);
    body.position = inside;
}
