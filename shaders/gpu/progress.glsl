// How far a particle has got through its neighbours, and what it has found. It is no larger than a Body.
struct Progress {
    Vector sum;
    uint tally; // the run in its low five bits, and a count of neighbours above them
    uint next;
};

const uint one_neighbour = 32u;

uint neighbours_in(Progress progress) {
    return progress.tally / one_neighbour;
}
