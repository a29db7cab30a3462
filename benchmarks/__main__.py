"""Both benchmarks of speed, one after the other."""

from benchmarks import screens, taps

taps.main()
print()
screens.main()
