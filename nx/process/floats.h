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

static inline nx_float_state nx_floats_get(void)
{
    nx_float_state state;
    __asm__ volatile("stmxcsr %0; fnstcw %1; fnstsw %2"
                     : "=m"(state.sse), "=m"(state.x87_modes), "=a"(state.x87_flags));
    state.x87_flags &= NX_FLOAT_FLAGS;
    return state;
}

static inline void nx_floats_change(nx_float_state from, nx_float_state to)
{
    if (from.sse != to.sse) {
        __asm__ volatile("ldmxcsr %0" : : "m"(to.sse));
    }
    if (from.x87_modes != to.x87_modes || from.x87_flags != to.x87_flags) {
        fenv_t whole;
        __asm__ volatile("fnstenv %0" : "=m"(whole));
        whole.__control_word = to.x87_modes;
        whole.__status_word = to.x87_flags;
        __asm__ volatile("fldenv %0" : : "m"(whole));
    }
}

/* The board needs the usual modes, and does not mind the flags. */
static inline nx_float_state nx_floats_with_usual_modes(nx_float_state state)
{
    return (nx_float_state){NX_SSE_MODES | (state.sse & NX_FLOAT_FLAGS), NX_X87_MODES,
                            state.x87_flags};
}

#endif
