C     Calls routines of owner.f that have the names of GCC's intrinsics.
      PROGRAM CALLER
      CHARACTER*4 WORD
      INTEGER TIME
      REAL A(2)
      DATA A /1, 2/
      CALL RENAME('a', 'b')
      PRINT '(F5.1, I3, 2F4.1)', GAMMA(5.0), TIME(), ERF(0.0), SUM(A)
      CALL GETARG(1, WORD)
      PRINT '(A)', WORD
      CALL OTHERS
      END

      SUBROUTINE OTHERS
      INTRINSIC GAMMA
      DIMENSION TIME(1)
      TIME(1) = GAMMA(5.0)
      PRINT '(F5.1)', TIME(1)
      END
