#include "nx/blas/stubs.h"

#include <assert.h>
#include <string.h>

#include "hypercube/support/memory.h"
#include "nx/blas/family.h"
#include "nx/blas/formulas.h"

/* More than families.h can name. */
#define STUB_COUNT 4096
#define STUB_BYTES 16
#define TEXT(value) SPELT(value)
#define SPELT(value) #value

/* A stub pushes its number. The common part pushes the registers that hold arguments, so that
 * `words` in nx_blas_charge_stub has those, the number, the return address and the other arguments.
 */
#ifdef __x86_64__
#define REGISTER_ARGUMENTS 6
#define COMMON_PART                                                                                \
    "push %r9; push %r8; push %rcx; push %rdx; push %rsi; push %rdi; mov %rsp, %rdi\n"             \
    "sub $16, %rsp; movsd %xmm0, (%rsp); movsd %xmm1, 8(%rsp)\n"                                   \
    "call nx_blas_charge_stub\n"                                                                   \
    "movsd (%rsp), %xmm0; movsd 8(%rsp), %xmm1; add $16, %rsp\n"                                   \
    "pop %rdi; pop %rsi; pop %rdx; pop %rcx; pop %r8; pop %r9; add $8, %rsp; jmp *%rax\n"
#else
#define REGISTER_ARGUMENTS 0
#define COMMON_PART                                                                                \
    "mov %esp, %eax; push %eax; push %eax; call nx_blas_charge_stub; add $12, %esp; jmp *%eax\n"
#endif

/* A function of its own, since link-time optimisation may part top-level assembly from its users.
 */
/* clang-format off */
__attribute__((naked, noinline, aligned(STUB_BYTES))) static void first_stub(void)
{
    __asm__(".set .Lnx_stub, 0\n"
            ".rept " TEXT(STUB_COUNT) "\n"
            ".balign " TEXT(STUB_BYTES) "\n"
            "push $.Lnx_stub; jmp 1f\n"
            ".set .Lnx_stub, .Lnx_stub + 1\n"
            ".endr\n"
            "1:" COMMON_PART);
}
/* clang-format on */

typedef struct {
    hc_import import;
    hc_function original;
    int family;
    char letter;
} stub;

static stub *stubs[STUB_COUNT];

const hc_import *nx_blas_stub_for(const char *name)
{
    stub made = {0};
    made.family = nx_blas_family_of(name, &made.letter);
    if (!made.family) {
        return NULL;
    }
    size_t number = 0;
    while (stubs[number] && strcmp(stubs[number]->import.name, name) != 0) {
        number++;
        assert(number < STUB_COUNT);
    }
    if (!stubs[number]) {
        stubs[number] = hc_allocate(1, sizeof made);
        made.import = (hc_import){hc_format("%s", name), NULL, &stubs[number]->original};
        uintptr_t start = ((uintptr_t)first_stub + STUB_BYTES - 1) / STUB_BYTES * STUB_BYTES;
        made.import.replacement = (hc_function)(start + number * STUB_BYTES);
        *stubs[number] = made;
    }
    return &stubs[number]->import;
}

#define ADDRESS(i) words[(i) <= REGISTER_ARGUMENTS ? (i)-1 : (i) + 1]
#define V(i) fmax((int)(intptr_t)ADDRESS(i), 0)

/* Returns the library's routine. */
hc_function nx_blas_charge_stub(void *const *words);

__attribute__((used, visibility("hidden"))) hc_function nx_blas_charge_stub(void *const *words)
{
    const stub *self = stubs[(uintptr_t)words[REGISTER_ARGUMENTS]];
    hc_blas_class class = LAPACK;
    double flops = 0;
    switch (self->family) {
#define FAMILY(letters, stems, level, workspace, count)                                            \
    case __LINE__:                                                                                 \
        class = level;                                                                             \
        flops = (workspace) && !WORK(workspace) ? 0 : (count);                                     \
        break;
#include "nx/blas/families.h"
    default:
        assert(false);
    }
    nx_blas_charge(class, strchr("sc", self->letter),
                   strchr("cz", self->letter) ? 4 * flops : flops);
    return self->original;
}
