#include "space.glsl"
#include "species.glsl"

layout(std430, binding = 0) restrict buffer Bodies { Body bodies[]; };
layout(std430, binding = 1) restrict buffer Motions { Motion motions[]; };

uniform float restitution;

struct Disc {
    Vector position;
    Vector velocity;
    float radius;
    uint rank;
    float inverse_mass;
};

Disc load_disc(uint index) {
    Body body = bodies[index];
    return Disc(body.position, motions[index].velocity, body.radius, motions[index].rank,
                species_table[body.species].inverse_mass);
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
    Vector impulse = closing * (1.0 + restitution) * (2.0 - dot(normal, normal)) * normal;
    Vector push = (a.radius + b.radius - separation) * normal;
    vec2 shares = vec2(a.inverse_mass, b.inverse_mass) / max(a.inverse_mass + b.inverse_mass, 1e-30);
    if (a.inverse_mass == b.inverse_mass && a.inverse_mass > 0.0) shares = vec2(0.5); // a division may be inexact
    a.velocity -= shares.x * impulse;
    b.velocity += shares.y * impulse;
    a.position -= shares.x * push;
    b.position += shares.y * push;
}
