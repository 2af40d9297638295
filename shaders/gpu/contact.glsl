#include "space.glsl"

layout(std430, binding = 0) restrict buffer Bodies { Body bodies[]; };
layout(std430, binding = 1) restrict buffer Motions { Motion motions[]; };

uniform float restitution;

struct Disc {
    vec2 position;
    vec2 velocity;
    float radius;
    uint rank;
};

Disc load_disc(uint index) {
    return Disc(bodies[index].position, motions[index].velocity, bodies[index].radius, motions[index].rank);
}

void store_disc(uint index, Disc disc) {
    bodies[index].position = disc.position;
    motions[index].velocity = disc.velocity;
}

bool overlap(vec2 a, vec2 b, float radii) {
    vec2 apart = nearest_image(b - a);
    return dot(apart, apart) < radii * radii;
}

// For two discs that overlap.
void resolve(inout Disc a, inout Disc b) {
    vec2 apart = nearest_image(b.position - a.position);
    float separation = length(apart);
    vec2 normal = separation > 1e-18 ? apart / separation : vec2(a.rank < b.rank ? 1.0 : -1.0, 0.0);
    float closing = max(dot(a.velocity - b.velocity, normal), 0.0);
    // Dividing by a length that is 1 but for rounding keeps a device's biased root from heating or cooling a gas.
    vec2 impulse = closing * 0.5 * (1.0 + restitution) * (2.0 - dot(normal, normal)) * normal;
    vec2 push = 0.5 * (a.radius + b.radius - separation) * normal;
    a.velocity -= impulse;
    b.velocity += impulse;
    a.position -= push;
    b.position += push;
}
