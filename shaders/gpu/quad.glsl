// A quad is a square of four cells, numbered 0 and 1 below, 2 and 3 above. Every cell is the lower left of one quad,
// and its colour is the parity of its column and row, so quads of one colour share no cell. A quad handles the
// pairs of cells whose numbers have no bit in common, which gives each pair of adjacent cells to exactly one quad.
#include "grid.glsl"

layout(std430, binding = 2) restrict readonly buffer CellStarts { uint cell_starts[]; };

const uint dense_threshold = 32u; // a quad with more discs is dense; src/gpu/storage.cpp sizes the list by it
const uint dense_tile_length = 64u;

// Its members are numbered from 0, cell after cell.
struct Quad {
    uvec4 starts; // of each cell, among all the particles
    uvec4 sizes;
    uvec4 ends; // of each cell, among the members
};

Quad quad_at(uvec2 corner) {
    uvec2 across = (corner + 1u) % uvec2(table_size);
    uvec4 cells = uvec4(cell_index(corner), cell_index(uvec2(across.x, corner.y)),
                        cell_index(uvec2(corner.x, across.y)), cell_index(across));
    Quad quad;
    for (int cell = 0; cell < 4; ++cell) {
        quad.starts[cell] = cell_starts[cells[cell]];
        quad.sizes[cell] = cell_starts[cells[cell] + 1u] - quad.starts[cell];
    }
    if (table_size.x == 1) quad.sizes.yw = uvec2(0u);
    if (table_size.y == 1) quad.sizes.zw = uvec2(0u);
    quad.ends = quad.sizes + uvec4(0u, quad.sizes.xyz);
    quad.ends.zw += quad.ends.xy;
    return quad;
}

uint cell_of_member(Quad quad, uint member) {
    return uint(member >= quad.ends.x) + uint(member >= quad.ends.y) + uint(member >= quad.ends.z);
}

uint particle_of_member(Quad quad, uint member) {
    uvec4 shifts = quad.starts + quad.sizes - quad.ends;
    return member + (member < quad.ends.x ? shifts.x
                   : member < quad.ends.y ? shifts.y
                   : member < quad.ends.z ? shifts.z : shifts.w);
}

uint tiles_in(Quad quad) {
    return (quad.ends.w + dense_tile_length - 1u) / dense_tile_length;
}
