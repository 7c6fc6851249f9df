      EXTERNAL SECOND
      REAL X(2)
      X = SECOND()
      CALL SSCAL(2, 2.0, X, 1)
      PRINT '(2F5.2)', X
      END
