#include "space.glsl"

layout(std430, binding = 0) restrict buffer Bodies { Body bodies[]; };
layout(std430, binding = 1) restrict buffer Motions { Motion motions[]; };

uniform float restitution;

struct Disc {
    Vector position;
    Vector velocity;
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

bool overlap(Vector a, Vector b, float radii) {
    Vector apart = nearest_image(b - a);
    return dot(apart, apart) < radii * radii;
}

// For two discs that overlap.
void resolve(inout Disc a, inout Disc b) {
    Vector apart = nearest_image(b.position - a.position);
    float separation = length(apart);
    Vector normal = separation > 1e-18 ? apart / separation : Vector(vec3(a.rank < b.rank ? 1.0 : -1.0, 0.0, 0.0));
    float closing = max(dot(a.velocity - b.velocity, normal), 0.0);
    // 2 - dot(normal, normal) cancels the bias of a device's square root, which would add or remove energy.
    Vector impulse = closing * 0.5 * (1.0 + restitution) * (2.0 - dot(normal, normal)) * normal;
    Vector push = 0.5 * (a.radius + b.radius - separation) * normal;
    a.velocity -= impulse;
    b.velocity += impulse;
    a.position -= push;
    b.position += push;
}
