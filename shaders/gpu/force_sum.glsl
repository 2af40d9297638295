// How far a particle has got through its neighbours. It is no larger than a Body.
struct ForceSum {
    Vector sum;
    uint run;
    uint next;
};
