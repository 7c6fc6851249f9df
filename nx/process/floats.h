/* The modes and flags of the two floating-point units: what <fenv.h> reads and sets.
 *
 * fegetenv and fesetenv would cost more than the rest of a switch between nodes. */
#ifndef NX_FLOATS_H
#define NX_FLOATS_H

#include <fenv.h>
#include <stdint.h>

enum {
    NX_FLOAT_FLAGS = 0x3F,
    NX_SSE_MODES = 0x1F80, /* as a process begins */
    NX_X87_MODES = 0x37F
};

typedef struct {
    uint32_t sse; /* modes and flags */
    uint16_t x87_modes;
    uint16_t x87_flags;
} nx_float_state;

static inline uint16_t nx_x87_flags(void)
{
    uint16_t status;
    __asm__ volatile("fnstsw %0" : "=a"(status));
    return status & NX_FLOAT_FLAGS;
}

static inline nx_float_state nx_floats_get(void)
{
    uint32_t sse;
    uint16_t x87_modes;
    __asm__ volatile("stmxcsr %0; fnstcw %1" : "=m"(sse), "=m"(x87_modes));
    return (nx_float_state){sse, x87_modes, nx_x87_flags()};
}

static inline void nx_sse_set(uint32_t state)
{
    __asm__ volatile("ldmxcsr %0" : : "m"(state));
}

static inline void nx_x87_set(uint16_t modes, uint16_t flags)
{
    fenv_t whole;
    __asm__ volatile("fnstenv %0" : "=m"(whole));
    whole.__control_word = modes;
    whole.__status_word = flags;
    __asm__ volatile("fldenv %0" : : "m"(whole));
}

/* The board needs the usual modes, and does not mind the flags. */
static inline void nx_floats_leave_usual(nx_float_state to)
{
    nx_sse_set(to.sse);
    if (to.x87_modes != NX_X87_MODES || to.x87_flags != nx_x87_flags()) {
        nx_x87_set(to.x87_modes, to.x87_flags);
    }
}

static inline void nx_floats_return_to_usual(nx_float_state from)
{
    if ((from.sse & ~(uint32_t)NX_FLOAT_FLAGS) != NX_SSE_MODES) {
        nx_sse_set(NX_SSE_MODES);
    }
    if (from.x87_modes != NX_X87_MODES) {
        nx_x87_set(NX_X87_MODES, from.x87_flags);
    }
}

#endif
