/* A stack of a node's own, and the switch from one stack to another. */
#ifndef HC_STACK_H
#define HC_STACK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdnoreturn.h>

/* Below a stack's top: where `main` is called, and where its variables may begin. */
enum {
    HC_MAIN_DEPTH_BYTES = sizeof(void *) == 8 ? 80 : 112,
    HC_VARIABLES_DEPTH_BYTES = HC_MAIN_DEPTH_BYTES + 16
};

enum {
    HC_CALL_ARGUMENTS = 5
};

/* Where a stack was left. */
typedef struct {
    void *pointer;
    void *frame;
    void (*code)(void);
} hc_context;

typedef struct {
    hc_context left;
    char *top;
    char *base;   /* of the guard below it */
    size_t bytes; /* with the guard */
    int failure;  /* an errno if there was no room for it, or 0 */
    bool runs_code;
} hc_stack;

/* Prepares to call `entry`, which must not return. */
void hc_stack_init(hc_stack *self, size_t bytes, unsigned colour, void (*entry)(void));
void hc_stack_free(hc_stack *self);

typedef int hc_main(int argc, char **argv, char **environment);

/* Calls `main` with the stack pointer at `pointer`, giving up every frame that is there, and then
 * `end` with its result. So where a program's variables lie does not depend on our own frames. */
noreturn void hc_stack_run_main(char *pointer, hc_main *main_function, int argc, char **argv,
                                char **environment, void (*end)(int));

/* Calls `routine` with the stack pointer just below `pointer`, which is below every frame; or for
 * null, where it is. On x86 a routine can be given more arguments than it has parameters. */
uintptr_t hc_stack_call(char *pointer, void (*routine)(void),
                        const uintptr_t arguments[HC_CALL_ARGUMENTS]);

/* Gives back the pages that deeper calls have used. The stack must be the running one. */
void hc_stack_trim(const hc_stack *self);

/* Makes the stack executable. Returns false if the system forbids that. */
bool hc_stack_allow_code(hc_stack *self);

bool hc_stack_guards(const hc_stack *self, const void *address);

#if defined(__AVX512F__) && defined(__x86_64__)
#define HC_WIDE_REGISTERS                                                                          \
    "xmm16", "xmm17", "xmm18", "xmm19", "xmm20", "xmm21", "xmm22", "xmm23", "xmm24", "xmm25",      \
        "xmm26", "xmm27", "xmm28", "xmm29", "xmm30", "xmm31",
#else
#define HC_WIDE_REGISTERS
#endif
#define HC_COMMON_REGISTERS                                                                        \
    HC_WIDE_REGISTERS "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "cc", "memory"

/* Leaves the running stack in `leave`, and goes on where `resume` was left. swapcontext would make
 * two system calls. Even one call and return would spoil the processor's guesses of where the next
 * returns go, so this jumps, and has the compiler save what it needs. */
__attribute__((always_inline)) static inline void hc_stack_switch(hc_context *leave,
                                                                  const hc_context *resume)
{
#if defined(__x86_64__)
    __asm__ volatile("lea 1f(%%rip), %%rax; mov %%rsp, (%0); mov %%rbp, 8(%0); mov %%rax, 16(%0)\n"
                     "mov (%1), %%rsp; mov 8(%1), %%rbp; jmp *16(%1); 1:"
                     : "+D"(leave), "+S"(resume)
                     :
                     : "rax", "rbx", "rcx", "rdx", "r8", "r9", "r10", "r11", "r12", "r13", "r14",
                       "r15", "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15",
                       HC_COMMON_REGISTERS);
#elif defined(__i386__)
    __asm__ volatile("call 0f; 0: pop %%eax; add $1f-0b, %%eax\n"
                     "mov %%esp, (%0); mov %%ebp, 4(%0); mov %%eax, 8(%0)\n"
                     "mov (%1), %%esp; mov 4(%1), %%ebp; jmp *8(%1); 1:"
                     : "+c"(leave), "+d"(resume)
                     :
                     : "eax", "ebx", "esi", "edi", HC_COMMON_REGISTERS);
#else
#error "boards run on x86 only"
#endif
}

#endif
