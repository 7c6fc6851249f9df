#include "apps/nxlab/commands.h"
#include "apps/nxlab/frame/menu.h"

static const lab_menu_item PAPERS[] = {
    {"jacobi", lab_replay_jacobi, "Pourzandi and Tourancheau: gossip overlapped with rotations"},
    {"detection", lab_replay_detection, "Bahi et al.: three convergence detectors on a grid"},
    {"divide-and-conquer", lab_replay_divide, "Gursoy and Kale: four tree computations"},
    {"mars", lab_replay_mars, "adaptive, fault-tolerant Gauss-Jordan inversion"},
    {0},
};

int lab_replay(int argc, char **argv)
{
    return lab_menu_run(argv[0], "PAPER", "Reruns a paper's experiments and judges its claims.",
                        PAPERS, argc, argv);
}
