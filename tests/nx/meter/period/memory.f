C     The loops of programs/memory.c, in Fortran's order.
      PROGRAM MEMORY
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      PARAMETER (N = 512, M = 10000)
      COMMON /ARRAYS/ SQUARE(N, N), A(M), B(M), C(M)
      CALL SUMS('rows', SQUARE, N, 1, N, S)
      CALL SUMS('columns', SQUARE, N, N, 1, S)
      CALL SUMS('cached', SQUARE, N, 1, 0, S)
      CALL SHAPES(M, A, B, C, 3D0)
      END

      SUBROUTINE SUMS(NAME, X, N, INNER, IOUTER, S)
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      CHARACTER*(*) NAME
      DIMENSION X(*)
      T = DCLOCK()
      DO 10 J = 0, N - 1
      DO 10 I = 0, N - 1
   10 S = S + X(1 + I * INNER + J * IOUTER)
      CALL SHOW(NAME, T)
      END

      SUBROUTINE SHAPES(M, A, B, C, Q)
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      DIMENSION A(M), B(M), C(M)
      T = DCLOCK()
      DO 10 I = 1, M
   10 A(I) = B(I) + Q * C(I)
      CALL SHOW('triad', T)
      DO 20 I = 1, M, 2
         A(I) = A(I) + Q * B(I)
   20 A(I + 1) = A(I + 1) + Q * B(I + 1)
      CALL SHOW('unrolled', T)
      DO 30 I = 2, M
   30 A(I) = A(I - 1) + B(I)
      CALL SHOW('recurrence', T)
      END

      SUBROUTINE SHOW(NAME, T)
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      CHARACTER*(*) NAME
      T = DCLOCK() - T
      PRINT '(A, F14.4)', NAME, 1D6 * T
      T = DCLOCK()
      END
