      DOUBLE PRECISION A(1), X(1)
      CALL SLEEP(MYNODE())
      CALL DPOTRF('U', -1, A, 1, INFO)
      CALL DGEMV('N', 1, 1, 1D0, A, 1, X, 0, 1D0, X, 1)
      END
