C     The program's own routines, which have the names of libraries'.
      FUNCTION SECOND()
      SECOND = 1.25
      END
      SUBROUTINE SSCAL(N, A, X, INCX)
      REAL X(N)
      X = A * X
      END
