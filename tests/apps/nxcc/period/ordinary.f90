! Today's Fortran, and some of yesterday's. It prints the same on a node as anywhere else.
module shapes
  implicit none
  type, abstract :: shape
  contains
    procedure(measure), deferred :: area
  end type
  type, extends(shape) :: square
    real :: side
    integer, allocatable :: marks(:)
  contains
    procedure :: area
    final :: forget
  end type
  abstract interface
    real function measure(self)
      import
      class(shape), intent(in) :: self
    end function
  end interface
  interface operator(.plus.)
    module procedure joined
  end interface
  integer :: forgotten = 0
contains
  real function area(self)
    class(square), intent(in) :: self
    area = self%side**2
  end function
  subroutine forget(self)
    type(square), intent(inout) :: self
    forgotten = forgotten + size(self%marks)
  end subroutine
  function joined(a, b)
    character(*), intent(in) :: a, b
    character(:), allocatable :: joined
    joined = trim(a) // b
  end function
  elemental integer function twice(i)
    integer, intent(in) :: i
    twice = 2 * i
  end function
  pure recursive integer function factorial(n) result(f)
    integer, intent(in) :: n
    f = 1
    if (n > 1) f = n * factorial(n - 1)
  end function
  subroutine objects()
    class(shape), allocatable :: any
    allocate (square :: any)
    select type (any)
    type is (square)
      any%side = 3
      any%marks = [1, 2]
    end select
    print '(a, f5.1)', 'object', any%area()
  end subroutine
  real function at_two(f)
    real, external :: f
    at_two = f(2.0)
  end function
  subroutine host(offset, scale)
    real, intent(in) :: offset
    real, intent(in), optional :: scale
    procedure(real), pointer :: chosen
    chosen => shifted
    print '(a, 2f5.1, l2)', 'internal', at_two(shifted), chosen(1.0), present(scale)
  contains
    real function shifted(x)
      real :: x
      shifted = x + offset
    end function
  end subroutine
end module

subroutine first(n, *)
  integer :: n
  n = n + 1
entry later(n, *)
  n = n * 2
  if (n > 10) return 1
end subroutine

program ordinary
  use shapes
  use iso_c_binding
  implicit none
  interface
    integer(c_int) function c_abs(i) bind(c, name='abs')
      import
      integer(c_int), value :: i
    end function
  end interface
  integer :: i, j, n, grid(3, 3)
  integer, allocatable, target :: list(:)
  integer, pointer :: odd(:)
  complex(8) :: z
  character(40) :: text
  namelist /settings/ n

  call objects()
  call host(4.0)
  list = twice([(i, i = 1, 6)])
  odd => list(1::2)
  where (list > 8) list = 0
  forall (i = 1:3, j = 1:3) grid(i, j) = i + j
  do concurrent (i = 1:3)
    grid(i, i) = factorial(i + 1)
  end do
  print '(a, 9i5)', 'arrays', sum(odd), maxloc(list), matmul(grid, odd), count(cshift(list, 1) > 2)
  text = '&settings n = 2 /'
  read (text, settings)
  call first(n, *10)
  call later(n, *10)
  n = -1
10 z = (3, 4)
  block
    real(8) :: automatic(n)
    automatic = abs(z)
    associate (last => automatic(n))
      print '(a, 2i3, 2f6.1)', 'others', n, c_abs(-7_c_int), last, aimag(z**2 / (1, 1))
    end associate
  end block
  select case ('ab  ' .plus. 'cd')
  case ('abcd')
    print '(a, i2)', 'finalised', forgotten
  end select
end program
