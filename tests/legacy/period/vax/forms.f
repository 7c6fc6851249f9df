C     Forms that Intel's compiler took and GCC does not.
      PROGRAM FORMS
      INTEGER MYNODE
      INCLUDE '/usr/include/fnx.h'
      INCLUDE 'fcube.h/NOLIST'
      INTEGER*4 ME, NUMNODES, FORCE_TYPE
      REAL*8 DCLOCK, H
      PARAMETER (FORCE_TYPE = 7)
      ME = MYNODE()
      H = DCLOCK()
      IF (ME .NE. NUMNODES() - 1) STOP
      PRINT '(A, 2I2)', 'node', ME, FORCE_TYPE
      CALL TRUTH
      CALL BYTES(4Hacab)
      CALL CODES
      CALL FILES
      CALL WIDTHS(3)
      CALL BITS(Z'80000007', '17'O, 4HZ'1')
      END

      SUBROUTINE TRUTH
      IMPLICIT LOGICAL (P-R, T)
      INCLUDE 'flags.h'
      STRUCTURE /PAIR/
         LOGICAL ON
         INTEGER F
      END STRUCTURE
      RECORD /PAIR/ S
      LOGICAL ODD, V(2)
      INTEGER P
      DATA V /.TRUE., .FALSE./, P /6/, K /3/
      ODD(I) = MOD(I, 2) .EQ. 1
      T = .TRUE.
      F = .FALSE.
      Q = F .EQ. T .AND. F
      S.ON = T
      S.F = 2
      PRINT '(A, 12L2)', 'F .EQ. T', Q, T .OR. F .EQ. F .AND. F,
     &   .NOT. F .NE. T, V(1) .EQ. (K .GT. 2), ODD(K) .NE. V(2),
C        A comment inside a statement; it's harmless.
     &   (F .EQ. F) .EQ. .TRUE., F == F, S.ON .EQ. T,  ! so's this
     &   (P .AND. K) .EQ. (K .AND. 2), S.F .EQ. P, P .EQ. K
      IF (F                                                           .E00000010
     &Q. F) PRINT '(A)', 'a string that runs to the end of its line and
     & goes on'
10	IF (F .EQ.
	1 F) PRINT '(A8)', 8HF.EQ.F'!
      END

C     Text was often kept in LOGICAL*1, and compared there.
      SUBROUTINE BYTES(B)
      LOGICAL*1 B(4)
      PRINT '(4L2)', (B(1) .EQ. B(I), I = 2, 4), B(1) .NE. B(2)
      END

      SUBROUTINE CODES
      INTEGER WORDS(3)
      BYTE DIGITS(6)
      CHARACTER*8 TEXT
      DIMENSION LOC(2)
      DATA WORDS /3*4H..../, DIGITS /1H1, 1H2, 1H3, 1H4, 1H5, 1H6/
      ENCODE (7, 10, WORDS) 42, 1.5
   10 FORMAT (I3, F4.1)
      TEXT = 'abcdefgh'
      IF (WORDS(1) .NE. 0) ENCODE (4, '(I2)', TEXT) 7
      IF (WORDS(1) .EQ. 0) ENCODE (4, '(I2)', TEXT) 8
      PRINT '(3A4, 1X, A)', WORDS, TEXT
      NSUM = 0
      DO 20 I = 1, 3
      DO 20 J = 0, 1
         NSUM = NSUM + N
         IF (J .EQ. 1) GO TO 20
         NSUM = NSUM + 1000
   20 DECODE (1, '(I1)', DIGITS(2 * I - 1 + J)) N
      DECODE (3, '(I3)', TEXT(5:), ERR=30) I
      PRINT *, 'not reached'
   30 PRINT '(2I5)', NSUM, N
      END

      SUBROUTINE FILES
      CHARACTER*20 NAME
      LOGICAL THERE
      OPEN (BLOCKSIZE=512, UNIT=3, NAME='vax.dat', TYPE='NEW',
     &      ACCESS='DIRECT', RECORDSIZE=8, MAXREC=2, DISP='keep')
      WRITE (3, REC=2) 5, 6
      INQUIRE (3, NAME=NAME, RECL=LENGTH)
      CLOSE (3, DISPOSE='SAVE')
      OPEN (3, NAME=NAME, TYPE='OLD', ACCESS='DIRECT', RECL=4)
      READ (3, REC=4) I
      CLOSE (3, DISP='DELETE')
      INQUIRE (FILE='vax.dat', EXIST=THERE)
      PRINT '(A7, 2I2, L2)', NAME, LENGTH, I, THERE
      END

      SUBROUTINE WIDTHS(N)
      INTEGER*2 W
      CHARACTER*6 TEXT
      INTEGER M(3), INT(4, 4)
      DO 10 W = 2, 3
   10 WRITE (*, 20) (I, I = 1, N), 2.5
   20 FORMAT ('<N>''s', <N>I<W>, 3H<N>, F<2 * W + 1>.<W - 1>)
      TEXT = '112233'
      READ (TEXT, FMT=30) (M(I), I = 1, N)
   30 FORMAT (<N>I2)
      PRINT '(''m'', <N>I3)', M
      END

      SUBROUTINE BITS(I, J, K)
      INTEGER K(2)
      PRINT '(Z8, 2I3, 1X, A4, F4.1)', I, J, NEXT(X'1F'), K(1),
     &   REAL(Z'40000000')
      END

      FUNCTION NEXT(I)
      NEXT = I + 1
      END
