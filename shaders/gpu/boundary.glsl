#include "space.glsl"
#include "status.glsl"

uniform float overflow_limit;

// Compares bits, since GLSL lets a compiler assume that nothing is NaN.
bool within_limit(vec4 values) {
    return all(lessThan(floatBitsToUint(values) & 0x7fffffffu, uvec4(floatBitsToUint(overflow_limit))));
}

void apply_boundary(inout Body body, inout vec2 velocity, bool bounces) {
    if (!within_limit(vec4(body.position, velocity))) {
        atomicOr(status.overflowed, 1u);
        body.position = velocity = vec2(0.0); // the step will be thrown away
    }
    if (!wraps && !bounces) return;
    vec2 inside = confined(body.position, body.radius);
    bvec2 heading_out = greaterThan(sign(body.position - inside) * velocity, vec2(0.0));
    if (!wraps) velocity = mix(velocity, -wall_bounce * velocity, heading_out);
    body.position = inside;
}
