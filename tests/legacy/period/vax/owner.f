      FUNCTION GAMMA(X)
      GAMMA = -X
      END

      INTEGER FUNCTION TIME()
      TIME = 77
      END

      SUBROUTINE RENAME(OLD, NEW)
      CHARACTER*(*) OLD, NEW
      PRINT '(2A)', OLD, NEW
      END

      SUBROUTINE SUM
      END

      FUNCTION SCALE(X, Y, Z)
      SCALE = X * Y * Z
      END
