// How far a particle has got through its neighbours. 16 bytes under std430.
struct ForceSum {
    vec2 sum;
    uint run;
    uint next;
};
