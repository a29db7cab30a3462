"""The benchmarks of speed, one after the other."""

from benchmarks import odds, screens, taps

taps.main()
print()
screens.main()
print()
odds.main()
