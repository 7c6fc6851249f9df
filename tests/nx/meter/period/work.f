C     Prints the virtual microseconds that pieces of computing take.
      PROGRAM WORK
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      DIMENSION X(512), Y(512), A(32, 32)
      COMPLEX C(64)
      T0 = DCLOCK()
      CALL AXPY(512, 1.5D0, X, Y)
      T1 = DCLOCK()
      CALL RELAX(32, A)
      T2 = DCLOCK()
      DO 10 I = 64, 1, -3
         IF (I .GT. 8 .AND. MOD(I, 5) .NE. 0) C(I) = C(I) * C(1) + I
   10 X(I) = SQUARE(X(I)) + SQRT(Y(I)) + X(I)**5 + MAX(Y(I), 1D0)
      T3 = DCLOCK()
      PRINT '(A, F12.3)', 'compiled_daxpy', 1D6 * (T1 - T0),
     &   'relaxation', 1D6 * (T2 - T1), 'mixture', 1D6 * (T3 - T2)
      END

      SUBROUTINE AXPY(N, A, X, Y)
      DOUBLE PRECISION A, X(N), Y(N)
      DO 10 I = 1, N
   10 Y(I) = Y(I) + A * X(I)
      END

      SUBROUTINE RELAX(N, A)
      DOUBLE PRECISION A(N, N)
      DO 10 J = 2, N - 1
      DO 10 I = 2, N - 1
   10 A(I, J) = (A(I-1, J) + A(I+1, J) + A(I, J-1) + A(I, J+1)) / 4
      END

      DOUBLE PRECISION FUNCTION SQUARE(X)
      DOUBLE PRECISION X
      SQUARE = X**2
      END
