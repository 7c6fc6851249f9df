C     Every NX call that a node can make, on four nodes. A check that
C     fails prints its number.
      PROGRAM CALLS
      CALL WHO
      CALL GLOBAL
      CALL GATHER
      CALL MESSAG
      CALL SELECT
      CALL HANDLE
      CALL FILES
      CALL GSYNC
      IF (MYNODE() .EQ. 0) PRINT '(A)', 'done'
      END

      SUBROUTINE CHECK(NUMBER, HOLDS)
      LOGICAL HOLDS
      IF (.NOT. HOLDS) PRINT *, 'check', NUMBER, 'fails on', MYNODE()
      END

      SUBROUTINE WHO
      INCLUDE 'fnx.h'
      INTEGER TICKS(2)
      CALL CHECK(1, NUMNODES() .EQ. 4 .AND. NODEDIM() .EQ. 2)
      CALL CHECK(2, MYHOST() .EQ. 4 .AND. MYPID() + MYPTYPE() .EQ. 0)
      CALL CHECK(3, GRAY(6) .EQ. 5 .AND. GINV(5) .EQ. 6)
      CALL MYPART(NROWS, NCOLS)
      CALL CHECK(4, NROWS .EQ. 2 .AND. NCOLS .EQ. 2)
      CALL SETPTYPE(0)
      CALL FLICK
      CALL LED(1)
      CALL SLEEP(500)
      CALL HWCLOCK(TICKS)
      CALL CHECK(5, TICKS(2) .EQ. 1 .AND. TICKS(1) / 100000 .EQ. 7050)
      CALL CHECK(6, MCLOCK() .EQ. 500000 .AND. INT(DCLOCK()) .EQ. 500)
      N = 258
      CALL HTOCL(N, 1)
      CALL HTOCS(N, 1)
      CALL HTOCF(N, 1)
      CALL HTOCC(N, 0)
      CALL HTOCD(N, 0)
      CALL CHECK(7, N .EQ. 258)
      CALL CTOHL(N, 1)
      CALL CTOHS(N, 1)
      CALL CTOHF(N, 1)
      CALL CTOHC(N, 0)
      CALL CTOHD(N, 0)
      CALL CHECK(8, N .EQ. 258)
      END

C     The nodes hold 3, 5, 7 and 9.
      SUBROUTINE GLOBAL
      DOUBLE PRECISION D(4), WORK(4)
      REAL S(4)
      INTEGER K(8), RIGHT(8)
      LOGICAL L(3)
      EXTERNAL SQUASH
      DATA RIGHT /24, 945, 9, 3, 1, 15, 8, 24/
      K = 3 + 2 * MYNODE()
      D = K(1)
      S = K(1)
      L = MYNODE() .GT. 0
      CALL GDSUM(D(1), 1, WORK)
      CALL GDPROD(D(2), 1, WORK)
      CALL GDHIGH(D(3), 1, WORK)
      CALL GDLOW(D(4), 1, WORK)
      CALL GSSUM(S(1), 1, WORK)
      CALL GSPROD(S(2), 1, WORK)
      CALL GSHIGH(S(3), 1, WORK)
      CALL GSLOW(S(4), 1, WORK)
      CALL GISUM(K(1), 1, WORK)
      CALL GIPROD(K(2), 1, WORK)
      CALL GIHIGH(K(3), 1, WORK)
      CALL GILOW(K(4), 1, WORK)
      CALL GIAND(K(5), 1, WORK)
      CALL GIOR(K(6), 1, WORK)
      CALL GIXOR(K(7), 1, WORK)
      CALL GOPF(K(8), 4, WORK, SQUASH)
      CALL GLAND(L(1), 1, WORK)
      CALL GLOR(L(2), 1, WORK)
      CALL GLXOR(L(3), 1, WORK)
      CALL CHECK(10, ALL(D .EQ. RIGHT(1:4)))
      CALL CHECK(11, ALL(S .EQ. RIGHT(1:4)))
      CALL CHECK(12, ALL(K .EQ. RIGHT))
      CALL CHECK(13, .NOT. L(1) .AND. L(2) .AND. L(3))
      END

      INTEGER FUNCTION SQUASH(K, KWORK)
      K = K + KWORK
      SQUASH = 0
      END

C     The pieces are unequal, and node 0's is empty.
      SUBROUTINE GATHER
      CHARACTER*8 PIECE, WHOLE
      INTEGER LENS(4), NODES(2)
      DATA LENS /0, 1, 2, 3/, NODES /1, 3/
      ME = MYNODE()
      PIECE = REPEAT(CHAR(48 + ME), 8)
      WHOLE = ' '
      CALL GCOL(PIECE, ME, WHOLE, 8, NTOTAL)
      CALL CHECK(20, WHOLE .EQ. '122333' .AND. NTOTAL .EQ. 6)
      WHOLE = ' '
      CALL GCOLX(PIECE, LENS, WHOLE)
      CALL CHECK(21, WHOLE .EQ. '122333')
      IF (ME .EQ. 2) CALL GSENDX(1, PIECE, 8, NODES, 2)
      IF (MOD(ME, 2) .EQ. 1) CALL CRECV(1, WHOLE, 8)
      CALL CHECK(22, MOD(ME, 2) .EQ. 0 .OR. WHOLE .EQ. '22222222')
      END

      SUBROUTINE MESSAG
      INCLUDE 'fcube.h'
      ME = MYNODE()
      MATE = IEOR(ME, 1)
      ID = MSGMERGE(IRECV(2, N, 4), ISEND(2, ME, 4, MATE, 0))
      CALL MSGWAIT(MSGMERGE(-1, ID))
      CALL CHECK(30, N .EQ. MATE .AND. INFONODE() .EQ. MATE)
      NBYTES = CSENDRECV(3, ME + 10, 4, MATE, 0, 3, N, 4)
      CALL CHECK(31, NBYTES .EQ. 4 .AND. N .EQ. MATE + 10)
      ID = ISENDRECV(4, ME, 4, MATE, 0, 4, N, 4)
   10 IF (MSGDONE(ID) .EQ. 0) GO TO 10
      CALL CHECK(32, N .EQ. MATE .AND. INFOTYPE() .EQ. 4)
      CALL MSGCANCEL(IRECV(5, N, 4))
      CALL GSYNC
      CALL MSGIGNORE(ISEND(5, ME, 3, MATE, 0))
      CALL CPROBE(5)
      CALL CHECK(33, INFOCOUNT() .EQ. 3 .AND. INFOPID() .EQ. 0)
      CALL CHECK(34, IPROBE(5) .EQ. 1)
      CALL FLUSHMSG(5, ME, -1)
      CALL CHECK(35, IPROBE(5) .EQ. 0)
      END

      SUBROUTINE SELECT
      INCLUDE 'fnx.h'
      INTEGER INFO(8)
      IF (MYNODE() .NE. 0) THEN
         CALL CSEND(6, MYNODE(), 4, 0, 0)
         RETURN
      END IF
      CALL CRECVX(6, N, 4, 3, -1, INFO)
      CALL CHECK(40, N .EQ. 3 .AND. ALL(INFO(1:4) .EQ. [6, 4, 3, 0]))
      CALL CPROBEX(6, 2, -1, INFO)
      CALL CHECK(41, INFO(3) .EQ. 2 .AND. INFOPTYPE() .EQ. 0)
      CALL CHECK(42, IPROBEX(6, 3, -1, INFO) .EQ. 0)
      CALL MSGWAIT(IRECVX(6, N, 4, 1, -1, INFO))
      CALL CHECK(43, N .EQ. 1 .AND. INFO(3) .EQ. 1)
      CALL CRECV(6, N, 4)
      END

      SUBROUTINE HANDLE
      INCLUDE 'fcube.h'
      COMMON /HEARD/ NCALLS, LAST(3)
      EXTERNAL NOTE
      ME = MYNODE()
      MATE = IEOR(ME, 1)
      CALL CHECK(50, MASKTRAP(1) .EQ. 0)
      CALL HRECV(7, N, 4, NOTE)
      CALL HSEND(7, ME, 4, MATE, 0, NOTE)
      CALL SLEEP(1)
      CALL CHECK(51, NCALLS .EQ. 0)
      CALL CHECK(52, MASKTRAP(0) .EQ. 1)
      CALL CHECK(53, NCALLS .EQ. 2 .AND. N .EQ. MATE)
      CALL HSENDRECV(8, ME, 2, MATE, 0, 8, N, 4, NOTE)
   10 IF (NCALLS .LT. 3) GO TO 10
      CALL CHECK(54, ALL(LAST .EQ. [8, 2, MATE]))
      END

      SUBROUTINE NOTE(ITYPE, ICOUNT, NODE, IPID)
      COMMON /HEARD/ NCALLS, LAST(3)
      NCALLS = NCALLS + 1
      LAST = [ITYPE, ICOUNT, NODE]
      END

C     Leaves /cfs/records, /cfs/lines and /cfs/opened.
      SUBROUTINE FILES
      INCLUDE 'fnx.h'
      CHARACTER*2 MINE, BACK
      WRITE (MINE, '(A, I1)') 'r', MYNODE()
      OPEN (10, FILE='/cfs/records', FORM='UNFORMATTED')
      CALL SETIOMODE(10, 3)
      CALL CHECK(60, IOMODE(10) .EQ. 3)
      CALL CWRITE(10, MINE, 2)
      CALL IOWAIT(IWRITE(10, MINE, 2))
      CALL GSYNC
      CALL CHECK(61, LSEEK(10, 0, 0) .EQ. 0)
      CALL CREAD(10, BACK, 2)
      CALL CHECK(62, BACK .EQ. MINE)
      CALL CHECK(63, ISEOF(10) .EQ. 0)
      BACK = ' '
      ID = IREAD(10, BACK, 2)
   10 IF (IODONE(ID) .EQ. 0) GO TO 10
      CALL CHECK(64, BACK .EQ. MINE)
      CALL CHECK(65, ISEOF(10) .EQ. 1)
      CALL CHECK(66, LSIZE(10, 0, 2) .EQ. 16)
      CLOSE (10)

      OPEN (11, FILE='/cfs/lines')
      CALL SETIOMODE(11, 2)
      CALL SLEEP(4 - MYNODE())
      DO 20 I = 1, 2
   20 WRITE (11, '(I1, A)') I, MINE
      CLOSE (11)

C     66 is O_RDWR and O_CREAT, and 420 is 0644.
      CALL CWRITE(GOPEN('/cfs/opened', 66, 2, 420), MINE, 2)
      END
