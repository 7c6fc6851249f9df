C     Every node but the first sends it a number.
      INCLUDE 'fcube.h'
      INTEGER SQUARE
      SQUARE = MYNODE() ** 2
      IF (MYNODE() .NE. 0) THEN
         CALL CSEND(7, SQUARE, 4, 0, 0)
      ELSE
         DO I = 1, NUMNODES() - 1
            CALL CRECV(7, SQUARE, 4)
            PRINT '(A, I0, A, I0)', 'node ', INFONODE(), ' says ',
     &         SQUARE
         END DO
      END IF
      END
