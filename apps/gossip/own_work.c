/* This is alone in its file, so that the linker takes it only for a program that has no other. */
#include "kernels/gossip/gossip.h"
#include "kernels/program/program.h"

void gossip_own_work(const char *pieces, long bytes)
{
    (void)pieces;
    (void)bytes;
    program_refuse("--own-work: the program was linked with no gossip_own_work");
}
