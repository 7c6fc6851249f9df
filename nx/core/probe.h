/* The call that a probe in metered code makes when it does not find its line first in its set. */
#ifndef NX_PROBE_H
#define NX_PROBE_H

#include "hypercube/model/cache.h"

/* Its stack. nx/meter/probes.cc fills it. */
typedef struct {
    uintptr_t access;
    uintptr_t return_address;
    union {
        struct {
            uintptr_t to_site; /* from the return address */
            uintptr_t address;
        } asked;
        hc_time answer;
    };
} __attribute__((packed)) nx_probe;

/* Just after the probe. */
HC_SPARES_FLOATS static inline uintptr_t nx_probe_code(const nx_probe *it)
{
    return it->return_address + it->asked.to_site;
}

/* A probe keeps every register, so that the code around it is as quick as it would be alone. */
#ifdef __x86_64__
#define NX_ANSWER(access, function)                                                                \
    __asm__("push $" #access "\n"                                                                  \
            "push %rax; push %rcx; push %rdx; push %rsi; push %rdi; push %r8; push %r9\n"          \
            "push %r10; push %r11; lea 72(%rsp), %rdi; call " #function "; pop %r11; pop %r10\n"   \
            "pop %r9; pop %r8; pop %rdi; pop %rsi; pop %rdx; pop %rcx; pop %rax\n"                 \
            "add $8, %rsp; ret")
#else
#define NX_ANSWER(access, function)                                                                \
    __asm__("push $" #access "\n"                                                                  \
            "push %eax; push %ecx; push %edx; lea 12(%esp), %eax; push %eax\n"                     \
            "call " #function "; pop %eax; pop %edx; pop %ecx; pop %eax; add $4, %esp; ret")
#endif

_Static_assert(HC_READ == 0 && HC_WRITE == 1, "the two routines below say so");

/* Defines what goes in `on_miss`. Each hands an nx_probe to `function`, which spares floats. */
#define NX_DEFINE_MISSES(function)                                                                 \
    __attribute__((naked)) static void on_read_miss(void)                                          \
    {                                                                                              \
        NX_ANSWER(0, function);                                                                    \
    }                                                                                              \
    __attribute__((naked)) static void on_write_miss(void)                                         \
    {                                                                                              \
        NX_ANSWER(1, function);                                                                    \
    }

#endif
