// All that a step reads back, as in src/gpu/device.hpp.
layout(std430, binding = 7) restrict buffer Status {
    uint overflowed;
    uint unfinished_blocks;
    uint dense_tiles[8]; // by colour
    uint most_tiles[8];  // of one quad, by colour
    uint census[256];    // after reactions
} status;
