// All that a step reads back, as in src/gpu/device.hpp.
layout(std430, binding = 7) restrict buffer Status {
    uint overflowed;
    uint unfinished_blocks;
    uint crowd_tiles[4];   // by colour
    uint largest_crowd[4]; // in tiles, by colour
} status;
