/* This is alone in its file, so that the linker takes it only for a program that has no other. */
#include "kernels/gossip/gossip.h"

const gossip_strategy gossip_own_strategy = {0};
