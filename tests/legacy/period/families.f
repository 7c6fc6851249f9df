C     Prints each routine's answer and its virtual time. The matrix has
C     2 on its diagonal and -1 beside it.
      PARAMETER (N = 60)
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      DIMENSION A(N, N), P(N * (N + 1) / 2), W(N), E(N), Z(N, N)
      DIMENSION WORK(8 * N), IWORK(5 * N), IFAIL(N)
      DATA A /3600*0D0/
      DO 10 I = 1, N
         A(I, I) = 2
   10    IF (I .GT. 1) A(I - 1, I) = -1
      CALL DTRTTP('U', N, A, N, P, INFO)
      T = DCLOCK()
      CALL SHOW('norm', DLANSP('1', 'U', N, P, WORK), T)
      CALL DSPEV('V', 'U', N, P, W, Z, N, WORK, INFO)
      CALL SHOW('packed', W(1), T)
      CALL DLACPY('A', N, N, A, N, Z, N)
      T = DCLOCK()
      CALL DSYEV('V', 'U', N, Z, N, W, WORK, 8 * N, INFO)
      CALL SHOW('full', W(1), T)
      DO 20 I = 1, 3
         CALL DTRTTP('U', N, A, N, P, INFO)
         T = DCLOCK()
         CALL DSPEVX('N', 'I', 'U', N, P, 0D0, 0D0, 1, 10 * I, 0D0, M,
     &               W, Z, N, WORK, IWORK, IFAIL, INFO)
   20    CALL SHOW('some', W(1), T)
      CALL DGEHRD(N, 1, N, A, N, E, WORK, -1, INFO)
      CALL SHOW('query', 0D0, T)
      CALL DGEHRD(N, 1, N, A, N, E, WORK, 8 * N, INFO)
      CALL SHOW('hessenberg', 0D0, T)
      CALL SHOW('clock', DSECND() - DCLOCK(), T)
      END

      SUBROUTINE SHOW(NAME, VALUE, T)
      CHARACTER*(*) NAME
      DOUBLE PRECISION VALUE, T, DCLOCK
      T = DCLOCK() - T
      PRINT '(A, 2F14.9)', NAME, VALUE, T
      T = DCLOCK()
      END
