#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <complex.h>
#include <dlfcn.h>
#include <string.h>

#include "nx/blas/blas.h"
#include "nx/blas/vector.h"
#include "nx/checker/transfers.h"
#include "nx/core/charge.h"

/* Prices that let a charge be read off: the millions are the class, and the rest is flops. */
static const hc_machine MACHINE = {
    .blas_startup = {1000000, 2000000, 3000000, 4000000, 5000000},
    .blas_per_flop = {1, 1, 1, 1, 1},
    .blas_single_speed = 2,
};

static double charged;

const hc_machine *nx_machine(void)
{
    return &MACHINE;
}

void nx_checker_read_each(const void *caller, const void *const *addresses, size_t count)
{
    fail_msg("%p read %zu addresses at %p in a run that is not checked", caller, count,
             (const void *)addresses);
}

void nx_announce_work(double picoseconds)
{
    (void)picoseconds;
}

void nx_charge_work(double picoseconds)
{
    charged += picoseconds;
}

static void expect_charge(hc_blas_class class, double flops)
{
    assert_int_equal(charged, (double)MACHINE.blas_startup[class] + flops);
    charged = 0;
}

/* Does what a board does. It fails if a name is not the library's. */
static int bind_originals(void **state)
{
    (void)state;
    void *blas = dlopen("libblas.so.3", RTLD_NOW);
    void *lapack = dlopen("liblapack.so.3", RTLD_NOW);
    for (const hc_import *row = nx_blas_imports; row->name; row++) {
        void *function = dlsym(blas, row->name);
        function = function ? function : dlsym(lapack, row->name);
        if (!function) {
            print_error("no %s\n", row->name);
            return -1;
        }
        memcpy(row->original, &function, sizeof function);
    }
    return 0;
}

static hc_function find(const char *name)
{
    const hc_import *row = nx_blas_imports;
    while (strcmp(row->name, name) != 0) {
        row++;
    }
    return row->replacement;
}

#define CALL(result, name, ...) ((result(*)(__VA_ARGS__))find(name))
#define INT(value) (&(int){value})
typedef const void *in;

static void level_1_is_priced_by_stride_and_type(void **state)
{
    (void)state;
    double x[] = {1, 2, 3, 4};
    assert_true(CALL(double, "ddot_", in, in, in, in, in)(INT(4), x, INT(1), x, INT(1)) == 30);
    expect_charge(HC_BLAS_LEVEL1, 8);
    assert_true(CALL(double, "ddot_", in, in, in, in, in)(INT(2), x, INT(1), x, INT(2)) == 7);
    expect_charge(HC_BLAS_LEVEL1_STRIDED, 4);
    assert_true(CALL(double, "ddot_", in, in, in, in, in)(INT(-2), x, INT(1), x, INT(1)) == 0);
    expect_charge(HC_BLAS_LEVEL1, 0);
    assert_true(CALL(float, "snrm2_", in, in, in)(INT(2), (float[]){3, 4}, INT(1)) == 5);
    expect_charge(HC_BLAS_LEVEL1, 2);
    double complex z = CMPLX(1, 2);
    assert_true(CALL(double complex, "zdotu_", in, in, in, in, in)(INT(1), &z, INT(1), &z,
                                                                   INT(1)) == z * z);
    expect_charge(HC_BLAS_LEVEL1, 8);
    CALL(void, "cblas_dscal", int, double, double *, int)(4, 0.5, x, 1);
    assert_true(x[3] == 2);
    expect_charge(HC_BLAS_LEVEL1, 4);
}

static void a_product_costs_2_m_n_k(void **state)
{
    (void)state;
    double a[] = {1, 2, 3, 4, 5, 6};
    double c[2];
    CALL(void, "dgemm_", in, in, in, in, in, in, in, in, in, in, in, void *, in, size_t, size_t)
    ("N", "N", INT(2), INT(1), INT(3), a, a, INT(2), a, INT(3), &(double){0}, c, INT(2), 1, 1);
    assert_true(c[0] == 22 && c[1] == 28);
    expect_charge(HC_BLAS_LEVEL3, 12);
}

static void asking_for_workspace_costs_no_flops(void **state)
{
    (void)state;
    double a[9] = {3, 0, 0, 0, 1, 0, 0, 0, 2};
    double values[3];
    double work[100];
    int info;
    for (int size = -1; size <= 100; size += 101) {
        CALL(void, "dsyev_", in, in, in, void *, in, void *, void *, in, void *, size_t, size_t)
        ("n", "U", INT(3), a, INT(3), values, work, &size, &info, 1, 1);
        assert_int_equal(info, 0);
        expect_charge(HC_BLAS_LAPACK, size < 0 ? 0 : 36 + 270);
    }
    assert_true(values[0] == 1 && values[2] == 3);
}

static void vector_routines_follow_their_increments(void **state)
{
    (void)state;
    double x[] = {1, 2, 3, 4};
    double z[2];
    dsvtvp_(INT(2), &(double){10}, x, INT(1), x, INT(2), z, INT(-1));
    assert_true(z[0] == 23 && z[1] == 11);
    expect_charge(HC_BLAS_LEVEL1_STRIDED, 4);
    dvsub_(INT(2), x, INT(1), x + 2, INT(1), z, INT(1));
    assert_true(z[0] == -2 && z[1] == -2);
    expect_charge(HC_BLAS_LEVEL1, 4);
    dneg_(INT(2), x, INT(2));
    dfill_(INT(1), &(double){8}, x + 3, INT(1));
    dvmax_(INT(2), x, INT(1), x + 2, INT(1), z, INT(1));
    assert_true(z[0] == -1 && z[1] == 8);
    float y[] = {6, 3};
    svdiv_(INT(1), y, INT(1), y + 1, INT(1), y, INT(1));
    svmul_(INT(1), y, INT(1), y + 1, INT(1), y + 1, INT(1));
    svadd_(INT(1), y, INT(1), y + 1, INT(1), y + 1, INT(1));
    assert_true(y[0] == 2 && y[1] == 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(level_1_is_priced_by_stride_and_type),
        cmocka_unit_test(a_product_costs_2_m_n_k),
        cmocka_unit_test(asking_for_workspace_costs_no_flops),
        cmocka_unit_test(vector_routines_follow_their_increments),
    };
    static nx_node node;
    hc_running = &node.base;
    return cmocka_run_group_tests(tests, bind_originals, NULL);
}
