// The world's edges, as in include/motes/core/geometry.hpp.

uniform vec2 world_size;
uniform vec2 turns_per_length; // 1 / world_size rounded down, or 0 between walls
uniform bool wraps;
uniform float wall_bounce;

vec2 nearest_image(vec2 difference) {
    return difference - world_size * roundEven(difference * turns_per_length);
}

// Long division, in which each subtraction is exact. mod() loses every digit when a particle has flown far.
float wrapped(float position, float extent) {
    if (position >= 0.0 && position < extent) return position;
    float rest = abs(position);
    int rest_exponent, extent_exponent;
    frexp(rest, rest_exponent);
    frexp(extent, extent_exponent);
    for (int doublings = rest_exponent - extent_exponent; doublings >= 0; --doublings) {
        float multiple = ldexp(extent, doublings);
        if (rest >= multiple) rest -= multiple;
    }
    if (position < 0.0) rest = extent - rest;
    return rest < extent ? rest : 0.0;
}

vec2 confined(vec2 position, float radius) {
    if (wraps) return vec2(wrapped(position.x, world_size.x), wrapped(position.y, world_size.y));
    vec2 margin = min(vec2(radius), 0.5 * world_size);
    return min(max(position, margin), world_size - margin);
}
