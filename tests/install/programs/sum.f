      program sum
      include 'fcube.h'
      integer total, work
      total = mynode()
      call gisum(total, 1, work)
      if (mynode() .eq. 0) write (*, '(a, i2)') 'sum', total
      end
