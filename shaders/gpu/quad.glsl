// A quad is a square of four cells, or with depth a cube of eight. The bits of a cell's number say whether it is one
// on along x, y and z. Every cell is cell 0 of one quad, whose colour is the parity of its place, so quads of one colour
// share no cell. A quad handles the pairs of cells whose numbers have no bit in common, which gives each pair of
// adjacent cells to exactly one quad.
#include "grid.glsl"

layout(std430, binding = 2) restrict readonly buffer CellStarts { uint cell_starts[]; };

const uint dense_threshold = 32u; // a quad with more discs is dense; src/gpu/storage.cpp sizes the list by it
const uint dense_tile_length = 64u;

const uint quad_cells = 1u << DIMENSIONS; // and as many colours

// Its members are numbered from 0, cell after cell.
struct Quad {
    uint shifts[quad_cells]; // from a member's number to its index among all the particles
    uint ends[quad_cells];   // of each cell, among the members
};

Quad quad_at(uvec3 corner) {
    Quad quad;
    uint members = 0u;
    for (uint cell = 0u; cell < quad_cells; ++cell) {
        uvec3 way = uvec3(cell, cell >> 1, cell >> 2) & 1u;
        uvec3 place = corner + way;
        uint index = cell_index(place * uvec3(notEqual(place, uvec3(table_size))));
        quad.shifts[cell] = cell_starts[index] - members;
        if (all(lessThan(way, uvec3(table_size)))) members += cell_starts[index + 1u] - cell_starts[index];
        quad.ends[cell] = members;
    }
    return quad;
}

uint members_of(Quad quad) {
    return quad.ends[quad_cells - 1u];
}

// Of two members that may touch, the earlier is among so many.
uint first_members_of(Quad quad) {
    return quad.ends[quad_cells / 2u - 1u];
}

uint cell_of_member(Quad quad, uint member) {
    uint cell = 0u;
    for (uint before = 0u; before + 1u < quad_cells; ++before) cell += uint(member >= quad.ends[before]);
    return cell;
}

uint particle_of_member(Quad quad, uint member) {
    uint shift = quad.shifts[0];
    for (uint cell = 1u; cell < quad_cells; ++cell) shift = member >= quad.ends[cell - 1u] ? quad.shifts[cell] : shift;
    return member + shift;
}

uint tiles_in(Quad quad) {
    return (members_of(quad) + dense_tile_length - 1u) / dense_tile_length;
}
