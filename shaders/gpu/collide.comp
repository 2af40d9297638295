#version 430 core
// Each invocation resolves, one after another, the contacts of one quad of a colour. Dense quads are left out.
layout(local_size_x = 64) in;
#include "compute.glsl"
#include "contact.glsl"
#include "quad.glsl"

uniform ivec2 parity; // `count` is of quads

void collide_with(Quad quad, uint member, uint first_other, uint end) {
    if (first_other >= end) return;
    uint index = particle_of_member(quad, member);
    Disc own = load_disc(index);
    bool touched = false;
    for (uint other = first_other; other < end; ++other) {
        uint other_index = particle_of_member(quad, other);
        Body body = bodies[other_index];
        if (!overlap(own.position, body.position, own.radius + body.radius)) continue;
        Disc disc = load_disc(other_index);
        resolve(own, disc);
        store_disc(other_index, disc);
        touched = true;
    }
    if (touched) store_disc(index, own);
}

void main() {
    uint index = invocation_index();
    if (index >= count) return;
    uint quads_in_row = uint(table_size.x + 1) / 2u;
    Quad quad = quad_at(2u * uvec2(index % quads_in_row, index / quads_in_row) + uvec2(parity));
    if (quad.ends.w > dense_threshold) return;
    for (uint member = 0u; member < quad.ends.y; ++member) {
        bool in_corner = member < quad.ends.x;
        collide_with(quad, member, in_corner ? member + 1u : quad.ends.y, in_corner ? quad.ends.w : quad.ends.z);
    }
}
