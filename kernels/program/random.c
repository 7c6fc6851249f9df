#include "kernels/program/random.h"

uint64_t program_random_next(program_random *self)
{
    self->state += UINT64_C(0x9e3779b97f4a7c15);
    uint64_t bits = self->state;
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

double program_random_real(program_random *self)
{
    return (double)(program_random_next(self) >> 11) * 0x1p-53;
}
