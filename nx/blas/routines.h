/* The routines of BLAS and LAPACK that are called most, and so have a replacement each; families.h
 * has the rest. There is no include guard: each inclusion gives
 *
 *     NX_ROUTINE(name, type letter, result, (parameters), (arguments), class, flops)
 *
 * for each routine, so defining NX_ROUTINE(name, ...) as #name lists the names.
 *
 * A row has the routine's name without its letter, its count of arguments with the hidden lengths
 * of strings, its class and its flops. N(3) is the value of argument 3, and IS(1, 'L') tests an
 * option. Flops are those of real arithmetic, and complex routines pay 4 times as many. Moving an
 * element counts as a flop. Factorisations have the leading terms of their usual counts; those of
 * eigenvalue and singular value routines assume a usual number of iterations. */

/* clang-format off */

#define UP_TO_1(f) f(1)
#define UP_TO_2(f) UP_TO_1(f), f(2)
#define UP_TO_3(f) UP_TO_2(f), f(3)
#define UP_TO_4(f) UP_TO_3(f), f(4)
#define UP_TO_5(f) UP_TO_4(f), f(5)
#define UP_TO_6(f) UP_TO_5(f), f(6)
#define UP_TO_7(f) UP_TO_6(f), f(7)
#define UP_TO_8(f) UP_TO_7(f), f(8)
#define UP_TO_9(f) UP_TO_8(f), f(9)
#define UP_TO_10(f) UP_TO_9(f), f(10)
#define UP_TO_11(f) UP_TO_10(f), f(11)
#define UP_TO_12(f) UP_TO_11(f), f(12)
#define UP_TO_13(f) UP_TO_12(f), f(13)
#define UP_TO_14(f) UP_TO_13(f), f(14)
#define UP_TO_15(f) UP_TO_14(f), f(15)
#define UP_TO_16(f) UP_TO_15(f), f(16)
#define UP_TO_17(f) UP_TO_16(f), f(17)

/* Fortran passes everything by reference, and a string's length is as wide as a pointer. */
#define PARAMETER(i) void *argument##i
#define ARGUMENT(i) argument##i
#define NAMED(name, letter, result, count, class, flops) \
    NX_ROUTINE(name##_, letter, result, (UP_TO_##count(PARAMETER)), (UP_TO_##count(ARGUMENT)), \
               class, flops)
#define REAL(name, count, class, flops) \
    NAMED(s##name, s, void, count, class, flops) NAMED(d##name, d, void, count, class, flops)
#define WIDE(name, count, class, flops) \
    NAMED(c##name, c, void, count, class, flops) NAMED(z##name, z, void, count, class, flops)
#define COMPLEX(name, count, class, flops) WIDE(name, count, class, 4 * (flops))
#define ALL(name, ...) REAL(name, __VA_ARGS__) COMPLEX(name, __VA_ARGS__)
#define PAIR(real_name, complex_name, ...) \
    REAL(real_name, __VA_ARGS__) COMPLEX(complex_name, __VA_ARGS__)
#define MOVE(name, count, class, flops) \
    REAL(name, count, class, flops) WIDE(name, count, class, 2 * (flops))

/* Level 1. STEPS names the arguments that are increments. */
ALL(axpy, 6, STEPS(4, 6), 2 * N(1))
ALL(scal, 4, STEPS(4, 4), N(1))
MOVE(copy, 5, STEPS(3, 5), N(1))
MOVE(swap, 5, STEPS(3, 5), 2 * N(1))
REAL(rot, 7, STEPS(3, 5), 6 * N(1))
REAL(rotm, 6, STEPS(3, 5), 4 * N(1))
ALL(rotg, 4, LEVEL(1), 50)
REAL(rotmg, 5, LEVEL(1), 50)
NAMED(csrot, c, void, 7, STEPS(3, 5), 12 * N(1))
NAMED(zdrot, z, void, 7, STEPS(3, 5), 12 * N(1))
NAMED(csscal, c, void, 4, STEPS(4, 4), 2 * N(1))
NAMED(zdscal, z, void, 4, STEPS(4, 4), 2 * N(1))
NAMED(sdot, s, float, 5, STEPS(3, 5), 2 * N(1))
NAMED(ddot, d, double, 5, STEPS(3, 5), 2 * N(1))
NAMED(dsdot, d, double, 5, STEPS(3, 5), 2 * N(1))
NAMED(sdsdot, d, float, 6, STEPS(4, 6), 2 * N(1))
NAMED(cdotu, c, single_complex, 5, STEPS(3, 5), 8 * N(1))
NAMED(cdotc, c, single_complex, 5, STEPS(3, 5), 8 * N(1))
NAMED(zdotu, z, double_complex, 5, STEPS(3, 5), 8 * N(1))
NAMED(zdotc, z, double_complex, 5, STEPS(3, 5), 8 * N(1))
NAMED(snrm2, s, float, 3, STEPS(3, 3), 2 * N(1))
NAMED(dnrm2, d, double, 3, STEPS(3, 3), 2 * N(1))
NAMED(scnrm2, c, float, 3, STEPS(3, 3), 4 * N(1))
NAMED(dznrm2, z, double, 3, STEPS(3, 3), 4 * N(1))
NAMED(sasum, s, float, 3, STEPS(3, 3), N(1))
NAMED(dasum, d, double, 3, STEPS(3, 3), N(1))
NAMED(scasum, c, float, 3, STEPS(3, 3), 2 * N(1))
NAMED(dzasum, z, double, 3, STEPS(3, 3), 2 * N(1))
NAMED(isamax, s, int, 3, STEPS(3, 3), N(1))
NAMED(idamax, d, int, 3, STEPS(3, 3), N(1))
NAMED(icamax, c, int, 3, STEPS(3, 3), 2 * N(1))
NAMED(izamax, z, int, 3, STEPS(3, 3), 2 * N(1))

/* Level 2 */
ALL(gemv, 12, LEVEL(2), 2 * N(2) * N(3))
ALL(gbmv, 14, LEVEL(2), 2 * fmin(N(2), N(3)) * (N(4) + N(5) + 1))
PAIR(symv, hemv, 11, LEVEL(2), 2 * N(2) * N(2))
PAIR(sbmv, hbmv, 12, LEVEL(2), 2 * N(2) * (2 * N(3) + 1))
PAIR(spmv, hpmv, 10, LEVEL(2), 2 * N(2) * N(2))
ALL(trmv, 11, LEVEL(2), N(4) * N(4))
ALL(trsv, 11, LEVEL(2), N(4) * N(4))
ALL(tbmv, 12, LEVEL(2), N(4) * (2 * N(5) + 1))
ALL(tbsv, 12, LEVEL(2), N(4) * (2 * N(5) + 1))
ALL(tpmv, 10, LEVEL(2), N(4) * N(4))
ALL(tpsv, 10, LEVEL(2), N(4) * N(4))
PAIR(ger, geru, 9, LEVEL(2), 2 * N(1) * N(2))
COMPLEX(gerc, 9, LEVEL(2), 2 * N(1) * N(2))
PAIR(syr, her, 8, LEVEL(2), N(2) * N(2))
PAIR(spr, hpr, 7, LEVEL(2), N(2) * N(2))
PAIR(syr2, her2, 10, LEVEL(2), 2 * N(2) * N(2))
PAIR(spr2, hpr2, 9, LEVEL(2), 2 * N(2) * N(2))

/* Level 3 */
ALL(gemm, 15, LEVEL(3), 2 * N(3) * N(4) * N(5))
ALL(symm, 14, LEVEL(3), 2 * N(3) * N(4) * (IS(1, 'L') ? N(3) : N(4)))
COMPLEX(hemm, 14, LEVEL(3), 2 * N(3) * N(4) * (IS(1, 'L') ? N(3) : N(4)))
ALL(syrk, 12, LEVEL(3), N(3) * (N(3) + 1) * N(4))
COMPLEX(herk, 12, LEVEL(3), N(3) * (N(3) + 1) * N(4))
ALL(syr2k, 14, LEVEL(3), 2 * N(3) * N(3) * N(4))
COMPLEX(her2k, 14, LEVEL(3), 2 * N(3) * N(3) * N(4))
ALL(trmm, 15, LEVEL(3), N(5) * N(6) * (IS(1, 'L') ? N(5) : N(6)))
ALL(trsm, 15, LEVEL(3), N(5) * N(6) * (IS(1, 'L') ? N(5) : N(6)))

/* LAPACK's linear equations. WORK names the size of the workspace, where -1 only asks for it. */
ALL(getrf, 6, LAPACK, elimination(N(1), N(2)))
ALL(getf2, 6, LEVEL(2), elimination(N(1), N(2)))
ALL(getrs, 10, LAPACK, 2 * N(2) * N(2) * N(3))
ALL(gesv, 8, LAPACK, elimination(N(1), N(1)) + 2 * N(1) * N(1) * N(2))
ALL(getri, 7, LAPACK, WORK(6) * 4 * cube(N(1)) / 3)
ALL(gecon, 10, LAPACK, 10 * N(2) * N(2))
ALL(trtri, 8, LAPACK, cube(N(3)) / 3)
ALL(trtrs, 13, LAPACK, N(4) * N(4) * N(5))
ALL(potrf, 6, LAPACK, cube(N(2)) / 3)
ALL(potrs, 9, LAPACK, 2 * N(2) * N(2) * N(3))
ALL(posv, 9, LAPACK, cube(N(2)) / 3 + 2 * N(2) * N(2) * N(3))
ALL(potri, 6, LAPACK, 2 * cube(N(2)) / 3)
ALL(sytrf, 9, LAPACK, WORK(7) * cube(N(2)) / 3)
ALL(sytrs, 10, LAPACK, 2 * N(2) * N(2) * N(3))
ALL(sysv, 12, LAPACK, WORK(10) * (cube(N(2)) / 3 + 2 * N(2) * N(2) * N(3)))
COMPLEX(hesv, 12, LAPACK, WORK(10) * (cube(N(2)) / 3 + 2 * N(2) * N(2) * N(3)))
ALL(gbtrf, 8, LAPACK, 2 * fmin(N(1), N(2)) * N(3) * (N(3) + N(4)))
ALL(gbtrs, 12, LAPACK, 2 * N(2) * (2 * N(3) + N(4) + 1) * N(5))
ALL(gbsv, 10, LAPACK, 2 * N(1) * (N(2) * (N(2) + N(3)) + (2 * N(2) + N(3) + 1) * N(4)))
ALL(pbtrf, 7, LAPACK, N(2) * (N(3) + 1) * (N(3) + 1))
ALL(pbtrs, 10, LAPACK, 2 * N(2) * (2 * N(3) + 1) * N(4))
ALL(pbsv, 10, LAPACK, N(2) * ((N(3) + 1) * (N(3) + 1) + 2 * (2 * N(3) + 1) * N(4)))
ALL(gttrf, 7, LAPACK, 4 * N(1))
ALL(gttrs, 12, LAPACK, 7 * N(2) * N(3))
ALL(gtsv, 8, LAPACK, N(1) * (4 + 7 * N(2)))
ALL(ptsv, 7, LAPACK, N(1) * (3 + 5 * N(2)))

/* Least squares */
ALL(geqrf, 8, LAPACK, WORK(7) * 2 * elimination(N(1), N(2)))
ALL(gelqf, 8, LAPACK, WORK(7) * 2 * elimination(N(1), N(2)))
PAIR(orgqr, ungqr, 9, LAPACK,
     WORK(8) * (4 * N(1) * N(2) * N(3) - 2 * (N(1) + N(2)) * N(3) * N(3) + 4 * cube(N(3)) / 3))
PAIR(ormqr, unmqr, 15, LAPACK,
     WORK(12) * N(5) * (4 * N(3) * N(4) - 2 * N(5) * (IS(1, 'L') ? N(4) : N(3))))
ALL(gels, 12, LAPACK, WORK(10) * (2 * elimination(N(2), N(3)) + 4 * N(2) * N(3) * N(4)))

/* Eigenvalues and singular values */
PAIR(sytrd, hetrd, 11, LAPACK, WORK(9) * 4 * cube(N(2)) / 3)
REAL(stev, 9, LAPACK, tridiagonal(N(2), !IS(1, 'N')))
REAL(steqr, 9, LAPACK, tridiagonal(N(2), !IS(1, 'N')))
REAL(syev, 11, LAPACK, WORK(8) * symmetric(N(3), IS(1, 'V')))
COMPLEX(heev, 12, LAPACK, WORK(8) * symmetric(N(3), IS(1, 'V')))
REAL(syevd, 13, LAPACK, WORK(8) * WORK(10) * cube(N(3)) * (IS(1, 'V') ? 14 : 4) / 3)
REAL(sygv, 14, LAPACK, WORK(11) * (symmetric(N(4), IS(2, 'V')) + 7 * cube(N(4)) / 3))
REAL(geev, 16, LAPACK, WORK(13) * cube(N(3)) * (IS(1, 'V') || IS(2, 'V') ? 26 : 10))
COMPLEX(geev, 16, LAPACK, WORK(12) * cube(N(3)) * (IS(1, 'V') || IS(2, 'V') ? 26 : 10))
REAL(gesvd, 16, LAPACK, WORK(13) * singular(N(3), N(4), !IS(1, 'N') || !IS(2, 'N')))
COMPLEX(gesvd, 17, LAPACK, WORK(13) * singular(N(3), N(4), !IS(1, 'N') || !IS(2, 'N')))
REAL(gesdd, 15, LAPACK, WORK(12) * singular(N(2), N(3), !IS(1, 'N')))

/* LAPACK's auxiliary routines */
MOVE(laswp, 7, LEVEL(1_STRIDED), 2 * N(1) * (N(5) - N(4) + 1))
MOVE(lacpy, 8, LEVEL(1), N(2) * N(3))
MOVE(laset, 8, LEVEL(1), N(2) * N(3))
ALL(lartg, 5, LEVEL(1), 50)
NAMED(slange, s, float, 7, LEVEL(1), N(2) * N(3))
NAMED(dlange, d, double, 7, LEVEL(1), N(2) * N(3))
NAMED(slamch, s, float, 2, LEVEL(1), 0)
NAMED(dlamch, d, double, 2, LEVEL(1), 0)

/* The C interface passes numbers by value, so its rows spell out their parameters. */
#define C_INTERFACE(p, real) \
    NX_ROUTINE(cblas_##p##axpy, p, void, (int n, real a, real *x, int dx, real *y, int dy), \
               (n, a, x, dx, y, dy), nx_blas_vector_class(dx, dy), 2.0 * n) \
    NX_ROUTINE(cblas_##p##scal, p, void, (int n, real a, real *x, int dx), \
               (n, a, x, dx), nx_blas_vector_class(dx, dx), n) \
    NX_ROUTINE(cblas_##p##copy, p, void, (int n, real *x, int dx, real *y, int dy), \
               (n, x, dx, y, dy), nx_blas_vector_class(dx, dy), n) \
    NX_ROUTINE(cblas_##p##swap, p, void, (int n, real *x, int dx, real *y, int dy), \
               (n, x, dx, y, dy), nx_blas_vector_class(dx, dy), 2.0 * n) \
    NX_ROUTINE(cblas_##p##rot, p, void, (int n, real *x, int dx, real *y, int dy, real c, real s), \
               (n, x, dx, y, dy, c, s), nx_blas_vector_class(dx, dy), 6.0 * n) \
    NX_ROUTINE(cblas_##p##dot, p, real, (int n, real *x, int dx, real *y, int dy), \
               (n, x, dx, y, dy), nx_blas_vector_class(dx, dy), 2.0 * n) \
    NX_ROUTINE(cblas_##p##nrm2, p, real, (int n, real *x, int dx), \
               (n, x, dx), nx_blas_vector_class(dx, dx), 2.0 * n) \
    NX_ROUTINE(cblas_##p##asum, p, real, (int n, real *x, int dx), \
               (n, x, dx), nx_blas_vector_class(dx, dx), n) \
    NX_ROUTINE(cblas_i##p##amax, p, size_t, (int n, real *x, int dx), \
               (n, x, dx), nx_blas_vector_class(dx, dx), n) \
    NX_ROUTINE(cblas_##p##gemv, p, void, (int order, int trans, int m, int n, real alpha, \
               real *a, int lda, real *x, int dx, real beta, real *y, int dy), \
               (order, trans, m, n, alpha, a, lda, x, dx, beta, y, dy), LEVEL(2), 2.0 * m * n) \
    NX_ROUTINE(cblas_##p##ger, p, void, (int order, int m, int n, real alpha, real *x, int dx, \
               real *y, int dy, real *a, int lda), \
               (order, m, n, alpha, x, dx, y, dy, a, lda), LEVEL(2), 2.0 * m * n) \
    NX_ROUTINE(cblas_##p##gemm, p, void, (int order, int transa, int transb, int m, int n, int k, \
               real alpha, real *a, int lda, real *b, int ldb, real beta, real *c, int ldc), \
               (order, transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc), \
               LEVEL(3), 2.0 * m * n * k) \
    NX_ROUTINE(cblas_##p##trsm, p, void, (int order, int side, int uplo, int trans, int diag, \
               int m, int n, real alpha, real *a, int lda, real *b, int ldb), \
               (order, side, uplo, trans, diag, m, n, alpha, a, lda, b, ldb), \
               LEVEL(3), 1.0 * m * n * (side == CBLAS_LEFT ? m : n))

C_INTERFACE(s, float)
C_INTERFACE(d, double)

/* clang-format on */
