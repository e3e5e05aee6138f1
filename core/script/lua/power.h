// Powers from + - * / alone. The C library's differ in the last digit between versions and CPUs.
#pragma once

namespace enfilade {

// Has the special cases of C's `pow`, and gives the same bits everywhere. A result that a double
// can hold, such as that of 10^15 or 9^0.5, is exact, and any other is within one last digit.
double Power(double base, double exponent);

}  // namespace enfilade
