C     Compute-bound loops of the kinds that period programs have.
C     The argument picks one. It calls no NX, so plain gfortran builds it.
      PROGRAM COMPUT
      CHARACTER*12 WHICH
      CALL GETARG(1, WHICH)
      IF (WHICH .EQ. 'product') CALL PRODUC
      IF (WHICH .EQ. 'relaxation') CALL RELAX
      IF (WHICH .EQ. 'particles') CALL PARTIC
      IF (WHICH .EQ. 'sorting') CALL SORTS
      END

      SUBROUTINE PRODUC
      PARAMETER (N = 120)
      DOUBLE PRECISION A(N, N), B(N, N), C(N, N)
      DO 10 J = 1, N
      DO 10 I = 1, N
         A(I, J) = I + J
         B(I, J) = I - J
   10 C(I, J) = 0
      DO 20 L = 1, 1000
      DO 20 J = 1, N
      DO 20 K = 1, N
      DO 20 I = 1, N
   20 C(I, J) = C(I, J) + A(I, K) * B(K, J)
      PRINT *, C(3, 4)
      END

      SUBROUTINE RELAX
      PARAMETER (N = 130)
      DOUBLE PRECISION U(N, N), V(N, N)
      COMMON /GRID/ U, V
      DO 10 I = 1, N
         U(I, 1) = 1
   10 V(I, 1) = 1
      DO 20 L = 1, 20000
         CALL SWEEP(N, U, V)
   20 CALL SWEEP(N, V, U)
      PRINT *, U(N / 2, N / 2)
      END

      SUBROUTINE SWEEP(N, U, V)
      DOUBLE PRECISION U(N, N), V(N, N)
      DO 10 J = 2, N - 1
      DO 10 I = 2, N - 1
   10 V(I, J) = (U(I-1, J) + U(I+1, J) + U(I, J-1) + U(I, J+1)) / 4
      END

      SUBROUTINE PARTIC
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      PARAMETER (N = 500)
      DIMENSION X(3, N), D(3)
      ISEED = 1
      DO 10 I = 1, N
      DO 10 K = 1, 3
   10 X(K, I) = NEXT(ISEED) / 6553.6D0
      E = 0
      DO 40 L = 1, 800
      DO 40 I = 2, N
      DO 30 J = 1, I - 1
         R2 = 0
         DO 20 K = 1, 3
            D(K) = X(K, I) - X(K, J)
            IF (ABS(D(K)) .GT. 5) D(K) = D(K) - SIGN(10D0, D(K))
   20    R2 = R2 + D(K)**2
         IF (R2 .LT. 9) E = E + ENERGY(R2)
   30 CONTINUE
   40 CONTINUE
      PRINT *, E
      END

      DOUBLE PRECISION FUNCTION ENERGY(R2)
      DOUBLE PRECISION R2
      ENERGY = 1 / SQRT(R2 + 1) - 1 / (R2 + 1)**3
      END

      SUBROUTINE SORTS
      PARAMETER (N = 2000)
      INTEGER KEYS(N)
      ISEED = 1
      DO 40 L = 1, 600
         DO 10 I = 1, N
   10    KEYS(I) = NEXT(ISEED)
         DO 30 I = 2, N
            KEY = KEYS(I)
            J = I
   20       IF (KEYS(J - 1) .LE. KEY) GO TO 30
            KEYS(J) = KEYS(J - 1)
            J = J - 1
            IF (J .GT. 1) GO TO 20
   30    KEYS(J) = KEY
   40 CONTINUE
      PRINT *, KEYS(N / 2)
      END

      FUNCTION NEXT(ISEED)
      ISEED = MOD(25173 * ISEED + 13849, 65536)
      NEXT = ISEED
      END
