// The world's edges, as in include/motes/core/geometry.hpp.

uniform Vector world_size;
uniform Vector inverse_size; // 1 / world_size rounded down, or 0 between walls
uniform bool wraps;
uniform float wall_bounce;

Vector nearest_image(Vector difference) {
    return difference - world_size * roundEven(difference * inverse_size);
}

// Long division, in which each subtraction is exact. mod() loses every digit far outside the world.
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

Vector confined(Vector position, float radius) {
    if (wraps) {
        for (int axis = 0; axis < DIMENSIONS; ++axis) position[axis] = wrapped(position[axis], world_size[axis]);
        return position;
    }
    Vector margin = min(Vector(radius), 0.5 * world_size);
    return min(max(position, margin), world_size - margin);
}
